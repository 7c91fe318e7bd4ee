# A Blueprint: a background worker and its database, both on paid plans.
services:
  - type: worker
    name: blackjack
    runtime: docker
    envVars:
      - key: DISCORD_TOKEN
        sync: false
      - key: DATABASE_URL
        fromDatabase:
          name: blackjack-db
          property: connectionString

databases:
  - name: blackjack-db
    ipAllowList: []
