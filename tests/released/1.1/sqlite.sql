BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE clocks (
	game_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	guild_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	is_shown BOOLEAN NOT NULL, 
	deadline BIGINT, 
	ticked_at BIGINT, 
	PRIMARY KEY (game_id)
);
INSERT INTO "clocks" VALUES(10,'party',8388608,3,0,3471595500,3471595200);
INSERT INTO "clocks" VALUES(35,'party',8388608,1,0,3471595800,3471595200);
INSERT INTO "clocks" VALUES(54,'challenge',8388608,1,0,3472200000,NULL);
INSERT INTO "clocks" VALUES(99,'duel',8388608,1,0,3471595380,3471595200);
CREATE TABLE contests (
	id INTEGER NOT NULL, 
	mode TEXT NOT NULL, 
	guild_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	message_id INTEGER, 
	host_id INTEGER, 
	locale TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	deadline BIGINT NOT NULL, 
	rounds INTEGER NOT NULL, 
	minutes INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	deck TEXT NOT NULL, 
	next_id INTEGER, 
	revision INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "contests" VALUES(10,'party',8388608,30,NULL,4,'en','playing',3471595500,3,5,1,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C',NULL,3);
INSERT INTO "contests" VALUES(35,'party',8388608,30,NULL,5,'en','lobby',3471595800,2,5,0,'',NULL,1);
INSERT INTO "contests" VALUES(54,'challenge',8388608,30,NULL,3,'en','playing',3472200000,1,0,1,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C',NULL,1);
CREATE TABLE deals (
	guild_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	deck TEXT NOT NULL, 
	PRIMARY KEY (guild_id, day)
);
INSERT INTO "deals" VALUES(8388608,'2080-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
CREATE TABLE duels (
	id INTEGER NOT NULL, 
	guild_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	message_id INTEGER, 
	player1 INTEGER NOT NULL, 
	player2 INTEGER, 
	dealer_seat INTEGER, 
	rules TEXT NOT NULL, 
	status TEXT NOT NULL, 
	draws TEXT NOT NULL, 
	actions TEXT NOT NULL, 
	forfeited_by INTEGER, 
	winner INTEGER, 
	deadline BIGINT NOT NULL, 
	rematch_by INTEGER, 
	rematch_id INTEGER, locale TEXT, resigned BOOLEAN DEFAULT 0 NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "duels" VALUES(99,8388608,30,NULL,7,8,NULL,'Casino','playing','1 11 7 10','',NULL,NULL,3471595380,NULL,NULL,'en',0,1);
CREATE TABLE entrants (
	contest_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	guild_id INTEGER NOT NULL, 
	joined_by INTEGER NOT NULL, 
	is_away BOOLEAN NOT NULL, 
	PRIMARY KEY (contest_id, user_id)
);
INSERT INTO "entrants" VALUES(10,4,8388608,10,0);
INSERT INTO "entrants" VALUES(10,2,8388608,11,0);
INSERT INTO "entrants" VALUES(35,5,8388608,35,0);
INSERT INTO "entrants" VALUES(54,3,8388608,54,0);
INSERT INTO "entrants" VALUES(54,6,8388608,55,0);
CREATE TABLE guilds (
	id INTEGER NOT NULL, 
	timezone TEXT DEFAULT 'UTC' NOT NULL, 
	recap_channel_id INTEGER, 
	recap_day DATE, 
	left_at BIGINT, is_server BOOLEAN DEFAULT 1 NOT NULL, has_bot BOOLEAN DEFAULT 1 NOT NULL, used_at BIGINT DEFAULT '0' NOT NULL, server_locale TEXT, language TEXT, is_private BOOLEAN DEFAULT 0 NOT NULL, duel_rules TEXT DEFAULT 'Classic' NOT NULL, fixed_ends TEXT DEFAULT '' NOT NULL, short_days TEXT DEFAULT '' NOT NULL, recap_retry_at BIGINT, recap_problem TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(8388608,'Australia/Sydney',30,'2080-01-03',NULL,1,1,3471595200,'en-US','en',0,'Casino','2080-01-03=3471552000 2080-01-04=3471638400 2080-01-05=3471685200','2080-01-05',NULL,NULL);
CREATE TABLE members (
	guild_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "members" VALUES(8388608,1,'user1','en');
INSERT INTO "members" VALUES(8388608,4,'user4','en');
INSERT INTO "members" VALUES(8388608,2,'Bob','en');
INSERT INTO "members" VALUES(8388608,5,'user5','en');
INSERT INTO "members" VALUES(8388608,3,'Cy','en');
INSERT INTO "members" VALUES(8388608,6,'user6','en');
INSERT INTO "members" VALUES(8388608,9,'user9','en');
INSERT INTO "members" VALUES(8388608,99,'user99','en');
INSERT INTO "members" VALUES(8388608,7,'user7','en');
INSERT INTO "members" VALUES(8388608,8,'user8','en');
CREATE TABLE mistakes (
	game_id INTEGER NOT NULL, 
	move INTEGER NOT NULL, 
	guild_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	PRIMARY KEY (game_id, move)
);
INSERT INTO "mistakes" VALUES(8604718678564559977,14,8388608,2,3471667200);
INSERT INTO "mistakes" VALUES(8604718678564559977,11,8388608,2,3471667200);
INSERT INTO "mistakes" VALUES(36,14,8388608,3,3471667200);
INSERT INTO "mistakes" VALUES(36,11,8388608,3,3471667200);
INSERT INTO "mistakes" VALUES(59,14,8388608,3,3471854400);
INSERT INTO "mistakes" VALUES(59,11,8388608,3,3471854400);
INSERT INTO "mistakes" VALUES(77,14,8388608,9,3471854400);
INSERT INTO "mistakes" VALUES(77,11,8388608,9,3471854400);
CREATE TABLE players (
	user_id INTEGER NOT NULL, 
	as_text BOOLEAN NOT NULL, 
	games INTEGER NOT NULL, 
	has_hinted BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "players" VALUES(1,1,0,0);
INSERT INTO "players" VALUES(2,0,1,0);
INSERT INTO "players" VALUES(3,0,2,0);
INSERT INTO "players" VALUES(9,0,1,0);
CREATE TABLE records (
	guild_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	daily_games INTEGER DEFAULT '0' NOT NULL, 
	daily_points INTEGER DEFAULT '0' NOT NULL, 
	wins INTEGER DEFAULT '0' NOT NULL, 
	losses INTEGER DEFAULT '0' NOT NULL, 
	draws INTEGER DEFAULT '0' NOT NULL, 
	dealer_wins INTEGER DEFAULT '0' NOT NULL, 
	dealer_losses INTEGER DEFAULT '0' NOT NULL, 
	dealer_draws INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "records" VALUES(8388608,3,1,46,0,0,0,0,0,0);
INSERT INTO "records" VALUES(8388608,9,1,46,0,0,0,0,0,0);
CREATE TABLE runs (
	user_id INTEGER NOT NULL, 
	guild_id INTEGER NOT NULL, 
	puzzle_id INTEGER NOT NULL, 
	deck TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	game_id INTEGER, 
	right_slots TEXT NOT NULL, 
	picked INTEGER, 
	length INTEGER NOT NULL, 
	best INTEGER NOT NULL, 
	PRIMARY KEY (user_id, guild_id)
);
INSERT INTO "runs" VALUES(6,8388608,98,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5',NULL,'6',NULL,0,0);
CREATE TABLE solitaires (
	id INTEGER NOT NULL, 
	guild_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	day DATE, 
	deck TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	status TEXT NOT NULL, 
	as_text BOOLEAN NOT NULL, 
	hinted BOOLEAN NOT NULL, 
	score INTEGER, 
	par INTEGER, 
	shared_by INTEGER, mode TEXT, contest_id INTEGER, round INTEGER, given_away FLOAT, mistake TEXT, missed_season BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "solitaires" VALUES(1,8388608,1,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7','playing',0,0,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,0);
INSERT INTO "solitaires" VALUES(36,8388608,3,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL,NULL,54,1,1.12920000000000158029e+01,'bust',0);
INSERT INTO "solitaires" VALUES(59,8388608,3,'2080-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL,NULL,NULL,1,1.12920000000000158029e+01,'bust',0);
INSERT INTO "solitaires" VALUES(77,8388608,9,'2080-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL,NULL,NULL,1,1.12920000000000158029e+01,'bust',0);
INSERT INTO "solitaires" VALUES(8604718674922199179,8388608,4,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3','in contest',0,0,NULL,NULL,NULL,'party',10,1,NULL,NULL,0);
INSERT INTO "solitaires" VALUES(8604718675347053143,8388608,6,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2','in contest',0,0,NULL,NULL,NULL,'challenge',54,1,NULL,NULL,0);
INSERT INTO "solitaires" VALUES(8604718678564559977,8388608,2,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL,'party',10,1,1.12920000000000158029e+01,'bust',0);
CREATE TABLE spent_tries (
	guild_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	mark TEXT NOT NULL, 
	PRIMARY KEY (guild_id, day, mark)
);
INSERT INTO "spent_tries" VALUES(8388608,'2080-01-04','270333043c76d9ab965a71a7a22df7a7dffe861d1e62a8c20632ac11ad7b17a8');
CREATE TABLE unranked (
	guild_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "unranked" VALUES(8388608,9);
CREATE UNIQUE INDEX solitaires_by_member ON solitaires (user_id, guild_id, day);
CREATE INDEX solitaires_by_day ON solitaires (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_open ON solitaires (guild_id, user_id) WHERE status = 'playing' AND day IS NULL;
CREATE INDEX solitaires_without_par ON solitaires (id) WHERE score IS NOT NULL AND par IS NULL;
CREATE INDEX duels_by_pair ON duels (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON duels (player2);
CREATE INDEX duels_by_guild ON duels (guild_id);
CREATE INDEX duels_live ON duels (guild_id, deadline) WHERE status IN ('open', 'playing');
CREATE INDEX records_by_member ON records (user_id);
CREATE INDEX solitaires_unassessed ON solitaires (id) WHERE given_away IS NULL AND status IN ('finished', 'late');
CREATE UNIQUE INDEX solitaires_in_contest ON solitaires (contest_id, round, user_id) WHERE contest_id IS NOT NULL;
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX contests_by_guild ON contests (guild_id);
CREATE INDEX entrants_by_member ON entrants (user_id, guild_id);
CREATE INDEX mistakes_by_member ON mistakes (user_id, due_at);
COMMIT;
