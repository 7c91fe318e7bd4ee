CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.clocks (
    game_id bigint NOT NULL,
    kind text NOT NULL,
    guild_id bigint NOT NULL,
    revision integer NOT NULL,
    is_shown boolean NOT NULL,
    deadline bigint,
    ticked_at bigint
);
CREATE TABLE public.contests (
    id bigint NOT NULL,
    mode text NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint,
    host_id bigint,
    locale text NOT NULL,
    phase text NOT NULL,
    deadline bigint NOT NULL,
    rounds integer NOT NULL,
    minutes integer NOT NULL,
    round integer NOT NULL,
    deck text NOT NULL,
    next_id bigint,
    revision integer NOT NULL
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
    rematch_id bigint,
    locale text,
    resigned boolean DEFAULT false NOT NULL,
    revision integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.entrants (
    contest_id bigint NOT NULL,
    user_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    joined_by bigint NOT NULL,
    is_away boolean NOT NULL
);
CREATE TABLE public.guilds (
    id bigint NOT NULL,
    timezone text DEFAULT 'UTC'::text NOT NULL,
    recap_channel_id bigint,
    recap_day date,
    left_at bigint,
    is_server boolean DEFAULT true NOT NULL,
    has_bot boolean DEFAULT true NOT NULL,
    used_at bigint DEFAULT '0'::bigint NOT NULL,
    server_locale text,
    language text,
    is_private boolean DEFAULT false NOT NULL,
    duel_rules text DEFAULT 'Classic'::text NOT NULL,
    fixed_ends text DEFAULT ''::text NOT NULL,
    short_days text DEFAULT ''::text NOT NULL,
    recap_retry_at bigint,
    recap_problem text
);
CREATE TABLE public.members (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    locale text NOT NULL
);
CREATE TABLE public.mistakes (
    game_id bigint NOT NULL,
    move integer NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    due_at bigint NOT NULL
);
CREATE TABLE public.players (
    user_id bigint NOT NULL,
    as_text boolean NOT NULL,
    games integer NOT NULL,
    has_hinted boolean NOT NULL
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
CREATE TABLE public.runs (
    user_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    puzzle_id bigint NOT NULL,
    deck text NOT NULL,
    moves text NOT NULL,
    game_id bigint,
    right_slots text NOT NULL,
    picked integer,
    length integer NOT NULL,
    best integer NOT NULL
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
    shared_by bigint,
    mode text,
    contest_id bigint,
    round integer,
    given_away double precision,
    mistake text,
    missed_season boolean DEFAULT false NOT NULL
);
CREATE TABLE public.spent_tries (
    guild_id bigint NOT NULL,
    day date NOT NULL,
    mark text NOT NULL
);
CREATE TABLE public.unranked (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.clocks VALUES (10, 'party', 8388608, 3, false, 3471595500, 3471595200);
INSERT INTO public.clocks VALUES (35, 'party', 8388608, 1, false, 3471595800, 3471595200);
INSERT INTO public.clocks VALUES (54, 'challenge', 8388608, 1, false, 3472200000, NULL);
INSERT INTO public.clocks VALUES (99, 'duel', 8388608, 1, false, 3471595380, 3471595200);
INSERT INTO public.contests VALUES (10, 'party', 8388608, 30, NULL, 4, 'en', 'playing', 3471595500, 3, 5, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', NULL, 3);
INSERT INTO public.contests VALUES (35, 'party', 8388608, 30, NULL, 5, 'en', 'lobby', 3471595800, 2, 5, 0, '', NULL, 1);
INSERT INTO public.contests VALUES (54, 'challenge', 8388608, 30, NULL, 3, 'en', 'playing', 3472200000, 1, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', NULL, 1);
INSERT INTO public.deals VALUES (8388608, '2080-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
INSERT INTO public.duels VALUES (99, 8388608, 30, NULL, 7, 8, NULL, 'Casino', 'playing', '1 11 7 10', '', NULL, NULL, 3471595380, NULL, NULL, 'en', false, 1);
INSERT INTO public.entrants VALUES (10, 2, 8388608, 11, false);
INSERT INTO public.entrants VALUES (10, 4, 8388608, 10, false);
INSERT INTO public.entrants VALUES (35, 5, 8388608, 35, false);
INSERT INTO public.entrants VALUES (54, 3, 8388608, 54, false);
INSERT INTO public.entrants VALUES (54, 6, 8388608, 55, false);
INSERT INTO public.guilds VALUES (8388608, 'Australia/Sydney', 30, '2080-01-03', NULL, true, true, 3471595200, 'en-US', 'en', false, 'Casino', '2080-01-03=3471552000 2080-01-04=3471638400 2080-01-05=3471685200', '2080-01-05', NULL, NULL);
INSERT INTO public.members VALUES (8388608, 1, 'user1', 'en');
INSERT INTO public.members VALUES (8388608, 2, 'Bob', 'en');
INSERT INTO public.members VALUES (8388608, 3, 'Cy', 'en');
INSERT INTO public.members VALUES (8388608, 4, 'user4', 'en');
INSERT INTO public.members VALUES (8388608, 5, 'user5', 'en');
INSERT INTO public.members VALUES (8388608, 6, 'user6', 'en');
INSERT INTO public.members VALUES (8388608, 7, 'user7', 'en');
INSERT INTO public.members VALUES (8388608, 8, 'user8', 'en');
INSERT INTO public.members VALUES (8388608, 9, 'user9', 'en');
INSERT INTO public.members VALUES (8388608, 99, 'user99', 'en');
INSERT INTO public.mistakes VALUES (36, 11, 8388608, 3, 3471667200);
INSERT INTO public.mistakes VALUES (36, 14, 8388608, 3, 3471667200);
INSERT INTO public.mistakes VALUES (59, 11, 8388608, 3, 3471854400);
INSERT INTO public.mistakes VALUES (59, 14, 8388608, 3, 3471854400);
INSERT INTO public.mistakes VALUES (77, 11, 8388608, 9, 3471854400);
INSERT INTO public.mistakes VALUES (77, 14, 8388608, 9, 3471854400);
INSERT INTO public.mistakes VALUES (8604718678564559977, 11, 8388608, 2, 3471667200);
INSERT INTO public.mistakes VALUES (8604718678564559977, 14, 8388608, 2, 3471667200);
INSERT INTO public.players VALUES (1, true, 0, false);
INSERT INTO public.players VALUES (2, false, 1, false);
INSERT INTO public.players VALUES (3, false, 2, false);
INSERT INTO public.players VALUES (9, false, 1, false);
INSERT INTO public.records VALUES (8388608, 3, 1, 46, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 9, 1, 46, 0, 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES (6, 8388608, 98, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5', NULL, '6', NULL, 0, 0);
INSERT INTO public.solitaires VALUES (1, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7', 'playing', false, false, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (36, 8388608, 3, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, NULL, 54, 1, 11.292000000000016, 'bust', false);
INSERT INTO public.solitaires VALUES (59, 8388608, 3, '2080-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, NULL, NULL, 1, 11.292000000000016, 'bust', false);
INSERT INTO public.solitaires VALUES (77, 8388608, 9, '2080-01-04', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, NULL, NULL, 1, 11.292000000000016, 'bust', false);
INSERT INTO public.solitaires VALUES (8604718674922199179, 8388608, 4, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3', 'in contest', false, false, NULL, NULL, NULL, 'party', 10, 1, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (8604718675347053143, 8388608, 6, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2', 'in contest', false, false, NULL, NULL, NULL, 'challenge', 54, 1, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (8604718678564559977, 8388608, 2, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, 'party', 10, 1, 11.292000000000016, 'bust', false);
INSERT INTO public.spent_tries VALUES (8388608, '2080-01-04', '270333043c76d9ab965a71a7a22df7a7dffe861d1e62a8c20632ac11ad7b17a8');
INSERT INTO public.unranked VALUES (8388608, 9);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.clocks
    ADD CONSTRAINT clocks_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.contests
    ADD CONSTRAINT contests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (guild_id, day);
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT duels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (contest_id, user_id);
ALTER TABLE ONLY public.guilds
    ADD CONSTRAINT guilds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.mistakes
    ADD CONSTRAINT mistakes_pkey PRIMARY KEY (game_id, move);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (user_id, guild_id);
ALTER TABLE ONLY public.solitaires
    ADD CONSTRAINT solitaires_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spent_tries
    ADD CONSTRAINT spent_tries_pkey PRIMARY KEY (guild_id, day, mark);
ALTER TABLE ONLY public.unranked
    ADD CONSTRAINT unranked_pkey PRIMARY KEY (guild_id, user_id);
CREATE INDEX contests_by_guild ON public.contests USING btree (guild_id);
CREATE INDEX duels_by_guild ON public.duels USING btree (guild_id);
CREATE INDEX duels_by_pair ON public.duels USING btree (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON public.duels USING btree (player2);
CREATE INDEX duels_live ON public.duels USING btree (guild_id, deadline) WHERE (status = ANY (ARRAY['open'::text, 'playing'::text]));
CREATE INDEX entrants_by_member ON public.entrants USING btree (user_id, guild_id);
CREATE INDEX members_by_user ON public.members USING btree (user_id);
CREATE INDEX mistakes_by_member ON public.mistakes USING btree (user_id, due_at);
CREATE INDEX records_by_member ON public.records USING btree (user_id);
CREATE INDEX solitaires_by_day ON public.solitaires USING btree (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_by_member ON public.solitaires USING btree (user_id, guild_id, day);
CREATE UNIQUE INDEX solitaires_in_contest ON public.solitaires USING btree (contest_id, round, user_id) WHERE (contest_id IS NOT NULL);
CREATE UNIQUE INDEX solitaires_open ON public.solitaires USING btree (guild_id, user_id) WHERE ((status = 'playing'::text) AND (day IS NULL));
CREATE INDEX solitaires_unassessed ON public.solitaires USING btree (id) WHERE ((given_away IS NULL) AND (status = ANY (ARRAY['finished'::text, 'late'::text])));
CREATE INDEX solitaires_without_par ON public.solitaires USING btree (id) WHERE ((score IS NOT NULL) AND (par IS NULL));
