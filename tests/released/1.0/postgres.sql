CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deals (
    guild_id bigint NOT NULL,
    day date NOT NULL,
    deck text NOT NULL
);
CREATE TABLE public.duels (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint,
    player1 bigint NOT NULL,
    player2 bigint,
    dealer_seat integer,
    rules text NOT NULL,
    status text NOT NULL,
    draws text NOT NULL,
    actions text NOT NULL,
    forfeited_by integer,
    winner bigint,
    deadline bigint NOT NULL,
    rematch_by bigint,
    rematch_id bigint
);
CREATE TABLE public.guilds (
    id bigint NOT NULL,
    timezone text DEFAULT 'UTC'::text NOT NULL,
    recap_channel_id bigint,
    recap_day date,
    left_at bigint
);
CREATE TABLE public.records (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    daily_games integer DEFAULT 0 NOT NULL,
    daily_points integer DEFAULT 0 NOT NULL,
    wins integer DEFAULT 0 NOT NULL,
    losses integer DEFAULT 0 NOT NULL,
    draws integer DEFAULT 0 NOT NULL,
    dealer_wins integer DEFAULT 0 NOT NULL,
    dealer_losses integer DEFAULT 0 NOT NULL,
    dealer_draws integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.solitaires (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    day date,
    deck text NOT NULL,
    moves text NOT NULL,
    status text NOT NULL,
    as_text boolean NOT NULL,
    hinted boolean NOT NULL,
    score integer,
    par integer,
    shared_by bigint
);
CREATE TABLE public.spent_tries (
    guild_id bigint NOT NULL,
    day date NOT NULL,
    mark text NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.deals VALUES (8388608, '2100-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
INSERT INTO public.duels VALUES (201, 8388608, 30, NULL, 11, 12, NULL, 'Classic', 'playing', '9 6', 'hit hit', NULL, NULL, 4102747380, NULL, NULL);
INSERT INTO public.duels VALUES (202, 8388608, 30, NULL, 13, 14, NULL, 'Casino', 'playing', '1 13 6 5', '', NULL, NULL, 4102747380, NULL, NULL);
INSERT INTO public.duels VALUES (203, 8388608, 30, NULL, 15, 10, 2, 'Classic', 'playing', '10', 'stand hit', NULL, NULL, 4102747380, NULL, NULL);
INSERT INTO public.duels VALUES (204, 8388608, 30, NULL, 16, 17, NULL, 'Classic', 'open', '', '', NULL, NULL, 4102747500, NULL, NULL);
INSERT INTO public.duels VALUES (205, 8388608, 30, NULL, 18, 19, NULL, 'Classic', 'over', '', 'stand stand', NULL, NULL, 4102747500, 18, NULL);
INSERT INTO public.guilds VALUES (8388608, 'Europe/London', 30, '2100-01-03', NULL);
INSERT INTO public.records VALUES (8388608, 3, 1, 46, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 18, 0, 0, 0, 0, 1, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 19, 0, 0, 0, 0, 1, 0, 0, 0);
INSERT INTO public.solitaires VALUES (101, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7', 'playing', false, false, NULL, NULL, NULL);
INSERT INTO public.solitaires VALUES (102, 8388608, 2, '2100-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12', 'playing', false, false, NULL, NULL, NULL);
INSERT INTO public.solitaires VALUES (103, 8388608, 3, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL);
INSERT INTO public.solitaires VALUES (104, 8388608, 3, '2100-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL);
INSERT INTO public.spent_tries VALUES (8388608, '2100-01-04', '006d344f17638e037e2c2aa5f9c86dfe3899e20a62927a457882a894be7be235');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (guild_id, day);
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT duels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.guilds
    ADD CONSTRAINT guilds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.solitaires
    ADD CONSTRAINT solitaires_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spent_tries
    ADD CONSTRAINT spent_tries_pkey PRIMARY KEY (guild_id, day, mark);
CREATE INDEX duels_by_guild ON public.duels USING btree (guild_id);
CREATE INDEX duels_by_pair ON public.duels USING btree (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON public.duels USING btree (player2);
CREATE INDEX duels_live ON public.duels USING btree (guild_id, deadline) WHERE (status = ANY (ARRAY['open'::text, 'playing'::text]));
CREATE INDEX records_by_member ON public.records USING btree (user_id);
CREATE INDEX solitaires_by_day ON public.solitaires USING btree (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_by_member ON public.solitaires USING btree (user_id, guild_id, day);
CREATE UNIQUE INDEX solitaires_open ON public.solitaires USING btree (guild_id, user_id) WHERE ((status = 'playing'::text) AND (day IS NULL));
CREATE INDEX solitaires_without_par ON public.solitaires USING btree (id) WHERE ((score IS NOT NULL) AND (par IS NULL));
