CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.champion_roles (
    guild_id bigint NOT NULL,
    role_id bigint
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
    revision integer NOT NULL,
    since bigint,
    cut_at bigint,
    role_id bigint,
    guest_id bigint,
    winner_id bigint,
    defender_id bigint,
    ended_at bigint,
    moved_to bigint
);
CREATE TABLE public.cup_pairs (
    cup_id bigint NOT NULL,
    round integer NOT NULL,
    number integer NOT NULL,
    guild_id bigint NOT NULL,
    first_id bigint,
    second_id bigint,
    winner_id bigint,
    contest_id bigint,
    is_decided boolean NOT NULL,
    first_score integer,
    second_score integer,
    ending text,
    ended_by bigint
);
CREATE TABLE public.cup_players (
    cup_id bigint NOT NULL,
    user_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    joined_by bigint NOT NULL,
    seed integer,
    has_left boolean DEFAULT false NOT NULL
);
CREATE TABLE public.cups (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint,
    name text NOT NULL,
    phase text NOT NULL,
    deadline bigint NOT NULL,
    checked_at bigint NOT NULL,
    signup_hours integer NOT NULL,
    round_hours integer NOT NULL,
    round integer NOT NULL,
    revision integer NOT NULL,
    is_out_of_reach boolean DEFAULT false NOT NULL,
    champion_id bigint
);
CREATE TABLE public.daily_cards (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    day date NOT NULL,
    channel_id bigint NOT NULL,
    message_id bigint,
    revision integer NOT NULL,
    has_recap boolean DEFAULT false NOT NULL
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
    declined_by integer,
    seat_to_call integer,
    ended_at bigint,
    is_first_win boolean DEFAULT false NOT NULL,
    changes_of_terms integer DEFAULT 0 NOT NULL,
    run integer DEFAULT 0 NOT NULL,
    ended_run integer DEFAULT 0 NOT NULL,
    run_seat integer
);
CREATE TABLE public.entrants (
    contest_id bigint NOT NULL,
    user_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    joined_by bigint NOT NULL,
    is_away boolean NOT NULL
);
CREATE TABLE public.features_off (
    name text NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE public.forgotten (
    mark text NOT NULL,
    forgotten_at bigint NOT NULL
);
CREATE TABLE public.game_nights (
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    weekday integer NOT NULL,
    minute_of_day integer NOT NULL,
    deals integer NOT NULL,
    minutes integer NOT NULL,
    role_id bigint,
    skipped_week date,
    changed_at bigint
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
    recap_problem text,
    first_to integer DEFAULT 1 NOT NULL,
    wants_daily_card boolean DEFAULT true NOT NULL,
    post_hour integer DEFAULT 9 NOT NULL,
    posts_since date
);
CREATE TABLE public.invitation_pings (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    invited_id bigint,
    ends_at bigint NOT NULL,
    is_decline boolean DEFAULT false NOT NULL
);
CREATE TABLE public.members (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    locale text NOT NULL,
    username text
);
CREATE TABLE public.mistakes (
    game_id bigint NOT NULL,
    move integer NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    due_at bigint NOT NULL
);
CREATE TABLE public.owed (
    kind text NOT NULL,
    subject bigint NOT NULL,
    guild_id bigint NOT NULL,
    due_at bigint,
    is_urgent boolean NOT NULL,
    serial integer NOT NULL,
    checked_at bigint,
    failing_since bigint,
    problem text,
    channel_id bigint
);
CREATE TABLE public.players (
    user_id bigint NOT NULL,
    as_text boolean NOT NULL,
    games integer NOT NULL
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
    night_wins integer DEFAULT 0 NOT NULL,
    cup_wins integer DEFAULT 0 NOT NULL,
    best_table_run integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.reminders (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    asked_on date NOT NULL
);
CREATE TABLE public.role_holders (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    role_id bigint NOT NULL,
    given_at bigint,
    forgotten_at bigint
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
CREATE TABLE public.sent_posts (
    subject bigint NOT NULL,
    topic text NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    purpose text NOT NULL,
    tried_at bigint NOT NULL,
    message_id bigint
);
CREATE TABLE public.shard_leaders (
    shard integer NOT NULL,
    process bigint NOT NULL,
    seen_at bigint
);
CREATE TABLE public.solitaires (
    id bigint NOT NULL,
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    day date,
    deck text NOT NULL,
    moves text NOT NULL,
    status text NOT NULL,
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
    awaits_result boolean DEFAULT false NOT NULL,
    is_private boolean DEFAULT false NOT NULL,
    is_unseen boolean DEFAULT false NOT NULL,
    ended_at bigint,
    is_unrecorded boolean DEFAULT false NOT NULL,
    is_best boolean DEFAULT false NOT NULL,
    is_first_win boolean DEFAULT false NOT NULL,
    usual integer,
    new_usual integer
);
CREATE TABLE public.spent_tries (
    guild_id bigint NOT NULL,
    day date NOT NULL,
    mark text NOT NULL
);
CREATE TABLE public.table_wins (
    duel_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    user_id bigint NOT NULL,
    beaten_id bigint,
    played_at bigint NOT NULL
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
    user_id bigint NOT NULL,
    has_left boolean DEFAULT false NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0005');
INSERT INTO public.contests VALUES (1588449665920008385, 'face-off', 8388608, 30, 1588449661784424642, 4, 'en-US', 'playing', 4102444800, 1, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', 2, 0, NULL, NULL, 5, NULL, NULL, NULL, NULL);
INSERT INTO public.contests VALUES (1588449669002821931, 'party', 8388608, 30, 1588449664837878060, 20, 'en-US', 'lobby', 4102444800, 3, 5, 0, '', 1, 1798786395, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.contests VALUES (1588449950914955693, 'cup pair', 8388608, 30, NULL, 12, 'en', 'playing', 4102444800, 2, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', 2, 0, NULL, NULL, 13, NULL, NULL, NULL, NULL);
INSERT INTO public.contests VALUES (1588449951003700054, 'cup pair', 8388608, 30, NULL, 11, 'en', 'playing', 4102444800, 2, 0, 1, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', 1, 0, NULL, NULL, 14, NULL, NULL, NULL, NULL);
INSERT INTO public.cup_pairs VALUES (1588449667610312961, 1, 0, 8388608, 11, 14, NULL, 1588449951003700054, false, NULL, NULL, NULL, NULL);
INSERT INTO public.cup_pairs VALUES (1588449667610312961, 1, 1, 8388608, 12, 13, NULL, 1588449950914955693, false, NULL, NULL, NULL, NULL);
INSERT INTO public.cup_players VALUES (1588449667610312961, 11, 8388608, 1588449667715170563, 1, false);
INSERT INTO public.cup_players VALUES (1588449667610312961, 12, 8388608, 1588449667761307908, 2, false);
INSERT INTO public.cup_players VALUES (1588449667610312961, 13, 8388608, 1588449667807445253, 3, false);
INSERT INTO public.cup_players VALUES (1588449667610312961, 14, 8388608, 1588449667849388294, 4, false);
INSERT INTO public.cups VALUES (1588449667610312961, 8388608, 30, 1588449663457952002, '', 'playing', 4102444800, 1798786385, 24, 24, 1, 7, false, NULL);
INSERT INTO public.daily_cards VALUES (1588449656427804567, 8388608, '2027-01-01', 30, 1588449656407326738, 1, true);
INSERT INTO public.deals VALUES (8388608, '2027-01-01', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
INSERT INTO public.duels VALUES (1588449666779840740, 8388608, 30, 1588449662644256997, 6, 7, NULL, 'Casino', 'open', '', '', NULL, NULL, 4102444800, NULL, NULL, 'en-US', false, 1, NULL, false, 2, 0, 0, NULL, NULL, NULL, false, 1, 0, 0, NULL);
INSERT INTO public.duels VALUES (1588449666939224295, 8388608, 30, 1588449662782669032, 15, 16, NULL, 'Classic', 'over', '5', 'hit stand stand', NULL, 15, 4102444800, NULL, NULL, 'en-US', false, 4, NULL, false, 1, 1, 0, NULL, NULL, 1798786380, true, 0, 0, 0, NULL);
INSERT INTO public.duels VALUES (1588449667471900921, 8388608, 30, 1588449663306957050, 18, 19, NULL, 'Classic', 'playing', '', '', NULL, NULL, 4102444800, NULL, NULL, 'en-US', false, 1, NULL, false, 1, 0, 0, NULL, NULL, NULL, false, 0, 0, 0, NULL);
INSERT INTO public.entrants VALUES (1588449665920008385, 4, 8388608, 1588449665920008385, false);
INSERT INTO public.entrants VALUES (1588449665920008385, 5, 8388608, 1588449665920008386, false);
INSERT INTO public.entrants VALUES (1588449669002821931, 20, 8388608, 1588449669002821931, false);
INSERT INTO public.entrants VALUES (1588449950914955693, 12, 8388608, 1588449950914955693, false);
INSERT INTO public.entrants VALUES (1588449950914955693, 13, 8388608, 1588449950914955694, false);
INSERT INTO public.entrants VALUES (1588449951003700054, 11, 8388608, 1588449951003700054, false);
INSERT INTO public.entrants VALUES (1588449951003700054, 14, 8388608, 1588449951003700055, false);
INSERT INTO public.guilds VALUES (8388608, 'Europe/Berlin', 30, '2026-12-31', NULL, true, true, 1798786310, 'en-US', NULL, false, 'Classic', '2026-12-31=1798761600 2027-01-01=1798848000 2027-01-02=1798930800', '2027-01-02', NULL, 1, true, 0, '2027-01-01');
INSERT INTO public.invitation_pings VALUES (1588449665920008385, 8388608, 4, 5, 1798959180, false);
INSERT INTO public.invitation_pings VALUES (1588449666779840740, 8388608, 6, 7, 1798786680, false);
INSERT INTO public.members VALUES (8388608, 1, 'user1', 'en-US', 'user1');
INSERT INTO public.members VALUES (8388608, 2, 'user2', 'en-US', 'user2');
INSERT INTO public.members VALUES (8388608, 4, 'user4', 'en-US', 'user4');
INSERT INTO public.members VALUES (8388608, 6, 'user6', 'en-US', 'user6');
INSERT INTO public.members VALUES (8388608, 9, 'user9', 'en-US', 'user9');
INSERT INTO public.members VALUES (8388608, 11, 'user11', 'en-US', 'user11');
INSERT INTO public.members VALUES (8388608, 12, 'user12', 'en-US', 'user12');
INSERT INTO public.members VALUES (8388608, 13, 'user13', 'en-US', 'user13');
INSERT INTO public.members VALUES (8388608, 14, 'user14', 'en-US', 'user14');
INSERT INTO public.members VALUES (8388608, 15, 'user15', 'en-US', 'user15');
INSERT INTO public.members VALUES (8388608, 16, 'user16', 'en-US', 'user16');
INSERT INTO public.members VALUES (8388608, 18, 'user18', 'en-US', 'user18');
INSERT INTO public.members VALUES (8388608, 19, 'user19', 'en-US', 'user19');
INSERT INTO public.members VALUES (8388608, 20, 'user20', 'en-US', 'user20');
INSERT INTO public.mistakes VALUES (1588449660630990867, 12, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449660630990867, 14, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449662367432758, 12, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449662367432758, 14, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449663139184729, 12, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449663139184729, 14, 8388608, 1, 1798858310);
INSERT INTO public.mistakes VALUES (1588449664334561421, 11, 8388608, 1, 1799045570);
INSERT INTO public.mistakes VALUES (1588449664334561421, 14, 8388608, 1, 1799045570);
INSERT INTO public.owed VALUES ('assessing', 0, 0, 1798786800, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('cup clock', 1588449667610312961, 8388608, 1798789985, false, 6, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('duel', 1588449666779840740, 8388608, 1798786680, false, 1, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('duel', 1588449667471900921, 8388608, 1798786435, true, 1, 1798786430, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('face-off', 1588449665920008385, 8388608, 1798959180, false, 1, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('party', 1588449669002821931, 8388608, 1798786995, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('recap', 8388608, 8388608, 1798848600, false, 1, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('roll call', 8388608, 8388608, 1798847392, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.owed VALUES ('tidying', 0, 0, 1798786800, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.players VALUES (1, false, 4);
INSERT INTO public.records VALUES (8388608, 1, 1, 46, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 15, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.records VALUES (8388608, 16, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.sent_posts VALUES (1588449667610312961, 'round 1 in 30', 8388608, 30, 'news', 1798786380, 1588449663789302024);
INSERT INTO public.solitaires VALUES (1588449660630990867, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 1', 'finished', false, 16, 46, NULL, NULL, NULL, 1, 42.541999999999994, 'twentyone', false, NULL, '30 1588449656990334996', false, false, false, 1798786310, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588449662367432758, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 1', 'finished', false, 16, 46, NULL, NULL, NULL, 1, 42.541999999999994, 'twentyone', false, NULL, '30 1588449658206683191', false, false, false, 1798786310, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588449663139184729, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 1', 'finished', false, 16, 46, NULL, NULL, NULL, 1, 42.541999999999994, 'twentyone', false, NULL, '30 1588449658974240858', false, false, false, 1798786310, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588449663927713916, 8388608, 1, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7', 'playing', false, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, false, NULL, '30 1588449659766964349', false, false, false, NULL, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588449664334561421, 8388608, 1, '2027-01-01', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', 'finished', false, 46, 46, NULL, 'daily', NULL, 1, 11.292000000000016, 'bust', false, NULL, NULL, false, false, false, 1798786370, false, true, false, 16, NULL);
INSERT INTO public.solitaires VALUES (1588449665525743792, 8388608, 2, '2027-01-01', 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7', 'playing', false, NULL, NULL, NULL, 'daily', NULL, 1, NULL, NULL, false, NULL, NULL, false, false, false, NULL, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588449953877514307, 8388608, 4, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15', 'in contest', false, NULL, NULL, NULL, 'face-off', 1588449665920008385, 1, NULL, NULL, false, NULL, NULL, false, false, false, NULL, false, false, false, NULL, NULL);
INSERT INTO public.solitaires VALUES (1588450015590366988, 8388608, 12, NULL, 'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15', 'in contest', false, NULL, NULL, NULL, 'cup pair', 1588449950914955693, 1, NULL, NULL, false, NULL, NULL, false, false, false, NULL, false, false, false, NULL, NULL);
INSERT INTO public.table_wins VALUES (1588449666939224295, 8388608, 30, 15, 16, 1798786380);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.champion_roles
    ADD CONSTRAINT champion_roles_pkey PRIMARY KEY (guild_id);
ALTER TABLE ONLY public.contests
    ADD CONSTRAINT contests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cup_pairs
    ADD CONSTRAINT cup_pairs_pkey PRIMARY KEY (cup_id, round, number);
ALTER TABLE ONLY public.cup_players
    ADD CONSTRAINT cup_players_pkey PRIMARY KEY (cup_id, user_id);
ALTER TABLE ONLY public.cups
    ADD CONSTRAINT cups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_cards
    ADD CONSTRAINT daily_cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (guild_id, day);
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT duels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (contest_id, user_id);
ALTER TABLE ONLY public.features_off
    ADD CONSTRAINT features_off_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_pkey PRIMARY KEY (mark);
ALTER TABLE ONLY public.game_nights
    ADD CONSTRAINT game_nights_pkey PRIMARY KEY (guild_id);
ALTER TABLE ONLY public.guilds
    ADD CONSTRAINT guilds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invitation_pings
    ADD CONSTRAINT invitation_pings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.mistakes
    ADD CONSTRAINT mistakes_pkey PRIMARY KEY (game_id, move);
ALTER TABLE ONLY public.owed
    ADD CONSTRAINT owed_pkey PRIMARY KEY (kind, subject);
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
ALTER TABLE ONLY public.sent_posts
    ADD CONSTRAINT sent_posts_pkey PRIMARY KEY (subject, topic);
ALTER TABLE ONLY public.shard_leaders
    ADD CONSTRAINT shard_leaders_pkey PRIMARY KEY (shard);
ALTER TABLE ONLY public.solitaires
    ADD CONSTRAINT solitaires_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spent_tries
    ADD CONSTRAINT spent_tries_pkey PRIMARY KEY (guild_id, day, mark);
ALTER TABLE ONLY public.table_wins
    ADD CONSTRAINT table_wins_pkey PRIMARY KEY (duel_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (series_id, interaction_id, message_id);
ALTER TABLE ONLY public.unranked
    ADD CONSTRAINT unranked_pkey PRIMARY KEY (guild_id, user_id);
CREATE INDEX contests_by_guild ON public.contests USING btree (guild_id);
CREATE INDEX contests_live ON public.contests USING btree (channel_id) WHERE (phase = ANY (ARRAY['lobby'::text, 'playing'::text, 'reveal'::text]));
CREATE INDEX cup_pairs_by_contest ON public.cup_pairs USING btree (contest_id);
CREATE INDEX cup_players_by_member ON public.cup_players USING btree (user_id);
CREATE INDEX cups_by_guild ON public.cups USING btree (guild_id);
CREATE INDEX daily_cards_by_day ON public.daily_cards USING btree (guild_id, day);
CREATE INDEX duels_by_guild ON public.duels USING btree (guild_id);
CREATE INDEX duels_by_pair ON public.duels USING btree (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON public.duels USING btree (player2);
CREATE INDEX duels_live ON public.duels USING btree (guild_id, deadline) WHERE (status = ANY (ARRAY['open'::text, 'playing'::text]));
CREATE INDEX entrants_by_member ON public.entrants USING btree (user_id, guild_id);
CREATE INDEX invitation_pings_by_inviter ON public.invitation_pings USING btree (user_id, guild_id);
CREATE INDEX members_by_user ON public.members USING btree (user_id);
CREATE INDEX mistakes_by_member ON public.mistakes USING btree (user_id, due_at);
CREATE INDEX owed_by_guild ON public.owed USING btree (guild_id);
CREATE INDEX owed_by_time ON public.owed USING btree (is_urgent, due_at);
CREATE INDEX records_by_member ON public.records USING btree (user_id);
CREATE INDEX season_results_by_member ON public.season_results USING btree (user_id, guild_id);
CREATE INDEX solitaires_by_day ON public.solitaires USING btree (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_by_member ON public.solitaires USING btree (user_id, guild_id, day);
CREATE UNIQUE INDEX solitaires_in_contest ON public.solitaires USING btree (contest_id, round, user_id) WHERE (contest_id IS NOT NULL);
CREATE UNIQUE INDEX solitaires_open ON public.solitaires USING btree (guild_id, user_id) WHERE ((status = 'playing'::text) AND (day IS NULL));
CREATE INDEX solitaires_unassessed ON public.solitaires USING btree (id) WHERE ((given_away IS NULL) AND (status = ANY (ARRAY['finished'::text, 'late'::text])));
CREATE INDEX table_wins_by_member ON public.table_wins USING btree (user_id);
