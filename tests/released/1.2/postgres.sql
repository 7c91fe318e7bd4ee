CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.champion_roles (
    guild_id bigint NOT NULL,
    role_id bigint,
    month date,
    retry_at bigint,
    problem text
);
CREATE TABLE public.claims (
    series_id bigint NOT NULL,
    user_id bigint NOT NULL,
    topic text NOT NULL,
    guild_id bigint NOT NULL,
    expires_at bigint NOT NULL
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
    revision integer NOT NULL,
    since bigint,
    cut_at bigint,
    role_id bigint,
    guest_id bigint,
    winner_id bigint,
    defender_id bigint
);
CREATE TABLE public.daily_cards (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    day date NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint,
    revision integer NOT NULL,
    was_refused boolean NOT NULL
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
    revision integer DEFAULT 0 NOT NULL,
    series_id bigint,
    is_reminded boolean DEFAULT false NOT NULL,
    first_to integer DEFAULT 1 NOT NULL,
    hands_won1 integer DEFAULT 0 NOT NULL,
    hands_won2 integer DEFAULT 0 NOT NULL,
    declined_by integer
);
CREATE TABLE public.entrants (
    contest_id bigint NOT NULL,
    user_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    joined_by bigint NOT NULL,
    is_away boolean NOT NULL
);
CREATE TABLE public.game_nights (
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    weekday integer NOT NULL,
    minute_of_day integer NOT NULL,
    deals integer NOT NULL,
    minutes integer NOT NULL,
    role_id bigint,
    last_day date,
    problem text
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
    recap_problem text,
    first_to integer DEFAULT 1 NOT NULL,
    wants_daily_card boolean DEFAULT true NOT NULL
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
    dealer_draws integer DEFAULT 0 NOT NULL,
    faceoff_wins integer DEFAULT 0 NOT NULL,
    faceoff_losses integer DEFAULT 0 NOT NULL,
    faceoff_draws integer DEFAULT 0 NOT NULL,
    night_wins integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.reminders (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    asked_on date NOT NULL
);
CREATE TABLE public.role_holders (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    role_id bigint NOT NULL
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
CREATE TABLE public.season_results (
    guild_id bigint NOT NULL,
    month date NOT NULL,
    user_id bigint NOT NULL,
    rank integer NOT NULL,
    points integer NOT NULL,
    deals integer NOT NULL
);
CREATE TABLE public.seasons (
    guild_id bigint NOT NULL,
    open_from date NOT NULL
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
    missed_season boolean DEFAULT false NOT NULL,
    moved_at bigint,
    shown_in text,
    awaits_result boolean DEFAULT false NOT NULL
);
CREATE TABLE public.spent_tries (
    guild_id bigint NOT NULL,
    day date NOT NULL,
    mark text NOT NULL
);
CREATE TABLE public.timers (
    game_id bigint NOT NULL,
    kind text NOT NULL,
    guild_id bigint NOT NULL,
    revision integer NOT NULL,
    is_shown boolean NOT NULL,
    due_at bigint,
    ticked_at bigint
);
CREATE TABLE public.tokens (
    series_id bigint NOT NULL,
    interaction_id bigint NOT NULL,
    message_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    is_private boolean NOT NULL,
    page integer NOT NULL,
    expires_at bigint NOT NULL,
    sealed text NOT NULL
);
CREATE TABLE public.unranked (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0003');
INSERT INTO public.champion_roles VALUES (8388608, 1586103574570467343, '2079-12-01', NULL, NULL);
INSERT INTO public.contests VALUES (1586103601598562488, 'face-off', 8388608, 30, NULL, 11, 'en-US', 'playing', 3471537015, 1, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', NULL, 4, 3471537015, NULL, NULL, 12, NULL, NULL);
INSERT INTO public.contests VALUES (1586103607437033726, 'face-off', 8388608, 30, NULL, 13, 'en-US', 'playing', 3471537020, 1, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', NULL, 1, 0, NULL, NULL, 14, NULL, NULL);
INSERT INTO public.contests VALUES (1586103607592222976, 'face-off', 8388608, 30, NULL, 15, 'en-US', 'over', 3471537020, 1, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', NULL, 6, 3471537020, NULL, NULL, 16, 15, NULL);
INSERT INTO public.contests VALUES (8603749813772426069, 'night', 8388608, 30, NULL, NULL, 'en', 'lobby', 3471364800, 1, 5, 0, '', NULL, 2, 3471364205, NULL, 1586103574566273038, NULL, NULL, NULL);
INSERT INTO public.daily_cards VALUES (8602906737625721332, 8388608, '2079-12-30', 30, 1586103583395283001, 1, false);
INSERT INTO public.daily_cards VALUES (8603749833191356990, 8388608, '2080-01-01', 30, 1586103597064519814, 0, false);
INSERT INTO public.deals VALUES (8388608, '2080-01-01', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
INSERT INTO public.duels VALUES (1586103598381531272, 8388608, 30, NULL, 5, 6, NULL, 'Classic match', 'playing', '10 5', 'hit hit stand stand', NULL, NULL, 3471364395, NULL, NULL, 'en-US', false, 5, NULL, false, 2, 0, 0, NULL);
INSERT INTO public.duels VALUES (1586103600344465568, 8388608, 30, NULL, 7, 8, NULL, 'Classic', 'over', '2', 'hit stand stand', NULL, 7, 3471364515, 7, NULL, 'en-US', false, 5, NULL, false, 1, 1, 0, NULL);
INSERT INTO public.entrants VALUES (1586103601598562488, 11, 8388608, 1586103601598562488, false);
INSERT INTO public.entrants VALUES (1586103601598562488, 12, 8388608, 1586103601598562489, false);
INSERT INTO public.entrants VALUES (1586103607437033726, 13, 8388608, 1586103607437033726, false);
INSERT INTO public.entrants VALUES (1586103607437033726, 14, 8388608, 1586103607437033727, false);
INSERT INTO public.entrants VALUES (1586103607592222976, 15, 8388608, 1586103607592222976, false);
INSERT INTO public.entrants VALUES (1586103607592222976, 16, 8388608, 1586103607592222977, false);
INSERT INTO public.entrants VALUES (8603749813772426069, 3, 8388608, 1586103594094952547, false);
INSERT INTO public.game_nights VALUES (8388608, 30, 0, 1200, 1, 5, 1586103574566273038, '2080-01-01', NULL);
INSERT INTO public.guilds VALUES (8388608, 'UTC', 30, '2079-12-31', NULL, true, true, 3471293410, 'en-US', NULL, false, 'Classic', '', '', NULL, NULL, 2, true);
INSERT INTO public.members VALUES (8388608, 1, 'user1', 'en-US');
INSERT INTO public.members VALUES (8388608, 2, 'user2', 'en-US');
INSERT INTO public.members VALUES (8388608, 3, 'user3', 'en-US');
INSERT INTO public.members VALUES (8388608, 5, 'user5', 'en-US');
INSERT INTO public.members VALUES (8388608, 6, 'user6', 'en-US');
INSERT INTO public.members VALUES (8388608, 7, 'user7', 'en-US');
INSERT INTO public.members VALUES (8388608, 8, 'user8', 'en-US');
INSERT INTO public.members VALUES (8388608, 9, 'user9', 'en-US');
INSERT INTO public.members VALUES (8388608, 11, 'user11', 'en-US');
INSERT INTO public.members VALUES (8388608, 12, 'user12', 'en-US');
INSERT INTO public.members VALUES (8388608, 13, 'user13', 'en-US');
INSERT INTO public.members VALUES (8388608, 15, 'user15', 'en-US');
INSERT INTO public.members VALUES (8388608, 16, 'user16', 'en-US');
INSERT INTO public.mistakes VALUES (1586103576151719959, 11, 8388608, 1, 3471422400);
INSERT INTO public.mistakes VALUES (1586103576151719959, 14, 8388608, 1, 3471422400);
INSERT INTO public.mistakes VALUES (1586103585676984379, 0, 8388608, 2, 3471422400);
INSERT INTO public.mistakes VALUES (1586103585676984379, 11, 8388608, 2, 3471422400);
INSERT INTO public.mistakes VALUES (1586103594313056356, 11, 8388608, 1, 3471623410);
INSERT INTO public.mistakes VALUES (1586103594313056356, 14, 8388608, 1, 3471623410);
INSERT INTO public.mistakes VALUES (8603749855197844894, 11, 8388608, 11, 3471436215);
INSERT INTO public.mistakes VALUES (8603749855197844894, 14, 8388608, 11, 3471436215);
INSERT INTO public.mistakes VALUES (8603749876405345635, 11, 8388608, 15, 3471436220);
INSERT INTO public.mistakes VALUES (8603749876405345635, 14, 8388608, 15, 3471436220);
INSERT INTO public.mistakes VALUES (8603749878523137493, 0, 8388608, 16, 3471436220);
INSERT INTO public.mistakes VALUES (8603749878523137493, 11, 8388608, 16, 3471436220);
INSERT INTO public.players VALUES (1, false, 2, false);
INSERT INTO public.players VALUES (2, false, 1, false);
INSERT INTO public.players VALUES (11, false, 1, false);
INSERT INTO public.players VALUES (15, false, 1, false);
INSERT INTO public.players VALUES (16, false, 1, false);
INSERT INTO public.records VALUES (8388608, 1, 2, 92, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 2, 1, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 7, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 8, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 15, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0);
INSERT INTO public.reminders VALUES (8388608, 1, '2080-01-01');
INSERT INTO public.role_holders VALUES (8388608, 1, 1586103574570467343);
INSERT INTO public.season_results VALUES (8388608, '2079-12-01', 1, 1, 78, 1);
INSERT INTO public.season_results VALUES (8388608, '2079-12-01', 2, 2, 10, 1);
INSERT INTO public.seasons VALUES (8388608, '2080-01-01');
INSERT INTO public.solitaires VALUES (1586103576151719959, 8388608, 1, '2079-12-30', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, NULL, NULL, 1, 11.292000000000016, 'bust', false, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (1586103585676984379, 8388608, 2, '2079-12-30', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1', 'finished', false, false, 18, 46, NULL, NULL, NULL, 1, 40.05, 'twentyone', false, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (1586103594313056356, 8388608, 1, '2080-01-01', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, NULL, NULL, 1, 11.292000000000016, 'bust', false, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (8603749854970855517, 8388608, 12, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15', 'in contest', false, false, NULL, NULL, NULL, 'face-off', 1586103601598562488, 1, NULL, NULL, false, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (8603749855197844894, 8388608, 11, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, 'face-off', 1586103601598562488, 1, 11.292000000000016, 'bust', false, NULL, NULL, true);
INSERT INTO public.solitaires VALUES (8603749876405345635, 8388608, 15, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, false, 46, 46, NULL, 'face-off', 1586103607592222976, 1, 11.292000000000016, 'bust', false, NULL, NULL, false);
INSERT INTO public.solitaires VALUES (8603749878523137493, 8388608, 16, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1', 'finished', false, false, 18, 46, NULL, 'face-off', 1586103607592222976, 1, 40.05, 'twentyone', false, NULL, NULL, false);
INSERT INTO public.timers VALUES (1586103598381531272, 'duel', 8388608, 5, true, 3471364335, 3471364225);
INSERT INTO public.timers VALUES (1586103600344465568, 'duel', 8388608, 5, true, 3471364515, NULL);
INSERT INTO public.timers VALUES (1586103601598562488, 'face-off', 8388608, 4, true, 3471537015, NULL);
INSERT INTO public.timers VALUES (1586103607437033726, 'face-off', 8388608, 1, false, 3471537020, NULL);
INSERT INTO public.timers VALUES (1586103607592222976, 'face-off', 8388608, 6, false, NULL, NULL);
INSERT INTO public.timers VALUES (8603749813772426069, 'party', 8388608, 2, true, 3471364800, NULL);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.champion_roles
    ADD CONSTRAINT champion_roles_pkey PRIMARY KEY (guild_id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (series_id, user_id, topic);
ALTER TABLE ONLY public.clocks
    ADD CONSTRAINT clocks_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.contests
    ADD CONSTRAINT contests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_cards
    ADD CONSTRAINT daily_cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (guild_id, day);
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT duels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (contest_id, user_id);
ALTER TABLE ONLY public.game_nights
    ADD CONSTRAINT game_nights_pkey PRIMARY KEY (guild_id);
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
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT reminders_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.role_holders
    ADD CONSTRAINT role_holders_pkey PRIMARY KEY (guild_id, user_id, role_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (user_id, guild_id);
ALTER TABLE ONLY public.season_results
    ADD CONSTRAINT season_results_pkey PRIMARY KEY (guild_id, month, user_id);
ALTER TABLE ONLY public.seasons
    ADD CONSTRAINT seasons_pkey PRIMARY KEY (guild_id);
ALTER TABLE ONLY public.solitaires
    ADD CONSTRAINT solitaires_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spent_tries
    ADD CONSTRAINT spent_tries_pkey PRIMARY KEY (guild_id, day, mark);
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (series_id, interaction_id, message_id);
ALTER TABLE ONLY public.unranked
    ADD CONSTRAINT unranked_pkey PRIMARY KEY (guild_id, user_id);
CREATE INDEX contests_by_guild ON public.contests USING btree (guild_id);
CREATE INDEX contests_live ON public.contests USING btree (channel_id) WHERE (phase = ANY (ARRAY['lobby'::text, 'playing'::text, 'reveal'::text]));
CREATE UNIQUE INDEX daily_cards_by_day ON public.daily_cards USING btree (guild_id, day);
CREATE INDEX duels_by_guild ON public.duels USING btree (guild_id);
CREATE INDEX duels_by_pair ON public.duels USING btree (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON public.duels USING btree (player2);
CREATE INDEX duels_live ON public.duels USING btree (guild_id, deadline) WHERE (status = ANY (ARRAY['open'::text, 'playing'::text]));
CREATE INDEX entrants_by_member ON public.entrants USING btree (user_id, guild_id);
CREATE INDEX members_by_user ON public.members USING btree (user_id);
CREATE INDEX mistakes_by_member ON public.mistakes USING btree (user_id, due_at);
CREATE INDEX records_by_member ON public.records USING btree (user_id);
CREATE INDEX season_results_by_member ON public.season_results USING btree (user_id, guild_id);
CREATE INDEX solitaires_by_day ON public.solitaires USING btree (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_by_member ON public.solitaires USING btree (user_id, guild_id, day);
CREATE UNIQUE INDEX solitaires_in_contest ON public.solitaires USING btree (contest_id, round, user_id) WHERE (contest_id IS NOT NULL);
CREATE UNIQUE INDEX solitaires_open ON public.solitaires USING btree (guild_id, user_id) WHERE ((status = 'playing'::text) AND (day IS NULL));
CREATE INDEX solitaires_unassessed ON public.solitaires USING btree (id) WHERE ((given_away IS NULL) AND (status = ANY (ARRAY['finished'::text, 'late'::text])));
