BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE deals (
	guild_id INTEGER NOT NULL,
	day DATE NOT NULL,
	deck TEXT NOT NULL,
	PRIMARY KEY (guild_id, day)
);
INSERT INTO "deals" VALUES(8388608,'2100-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C');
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
	rematch_id INTEGER,
	PRIMARY KEY (id)
);
INSERT INTO "duels" VALUES(201,8388608,30,NULL,11,12,NULL,'Classic','playing','9 6','hit hit',NULL,NULL,4102747380,NULL,NULL);
INSERT INTO "duels" VALUES(202,8388608,30,NULL,13,14,NULL,'Casino','playing','1 13 6 5','',NULL,NULL,4102747380,NULL,NULL);
INSERT INTO "duels" VALUES(203,8388608,30,NULL,15,10,2,'Classic','playing','10','stand hit',NULL,NULL,4102747380,NULL,NULL);
INSERT INTO "duels" VALUES(204,8388608,30,NULL,16,17,NULL,'Classic','open','','',NULL,NULL,4102747500,NULL,NULL);
INSERT INTO "duels" VALUES(205,8388608,30,NULL,18,19,NULL,'Classic','over','','stand stand',NULL,NULL,4102747500,18,NULL);
CREATE TABLE guilds (
	id INTEGER NOT NULL,
	timezone TEXT DEFAULT 'UTC' NOT NULL,
	recap_channel_id INTEGER,
	recap_day DATE,
	left_at BIGINT,
	PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(8388608,'Europe/London',30,'2100-01-03',NULL);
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
INSERT INTO "records" VALUES(8388608,18,0,0,0,0,1,0,0,0);
INSERT INTO "records" VALUES(8388608,19,0,0,0,0,1,0,0,0);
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
	shared_by INTEGER,
	PRIMARY KEY (id)
);
INSERT INTO "solitaires" VALUES(101,8388608,1,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7','playing',0,0,NULL,NULL,NULL);
INSERT INTO "solitaires" VALUES(102,8388608,2,'2100-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12','playing',0,0,NULL,NULL,NULL);
INSERT INTO "solitaires" VALUES(103,8388608,3,NULL,'AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL);
INSERT INTO "solitaires" VALUES(104,8388608,3,'2100-01-04','AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C','1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16','finished',0,0,46,46,NULL);
CREATE TABLE spent_tries (
	guild_id INTEGER NOT NULL,
	day DATE NOT NULL,
	mark TEXT NOT NULL,
	PRIMARY KEY (guild_id, day, mark)
);
INSERT INTO "spent_tries" VALUES(8388608,'2100-01-04','006d344f17638e037e2c2aa5f9c86dfe3899e20a62927a457882a894be7be235');
CREATE UNIQUE INDEX solitaires_by_member ON solitaires (user_id, guild_id, day);
CREATE INDEX solitaires_by_day ON solitaires (guild_id, day, status, user_id, score);
CREATE UNIQUE INDEX solitaires_open ON solitaires (guild_id, user_id) WHERE status = 'playing' AND day IS NULL;
CREATE INDEX solitaires_without_par ON solitaires (id) WHERE score IS NOT NULL AND par IS NULL;
CREATE INDEX duels_by_pair ON duels (player1, guild_id, player2);
CREATE INDEX duels_by_player2 ON duels (player2);
CREATE INDEX duels_by_guild ON duels (guild_id);
CREATE INDEX duels_live ON duels (guild_id, deadline) WHERE status IN ('open', 'playing');
CREATE INDEX records_by_member ON records (user_id);
COMMIT;
