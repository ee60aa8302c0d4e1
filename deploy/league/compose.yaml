# `docker compose up --build` runs a league at http://localhost:8100, and prints its join word.
# docs/arena-desk.md says how to edit it, and what each option below gives up.
name: league

services:
  desk:
    build:
      context: ../..
      target: arena
    ports:
      - ${PUBLISH:-8100}:8100
    volumes:
      - ${LEAGUE_FOLDER:-league}:/league
    user: ${LEAGUE_USER:-10001:10001}
    read_only: true
    tmpfs:
      - /tmp:exec,size=2g,mode=1777 # builds are kept here while their bots play
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges
      # Each bot gets a sandbox of its own, and Docker's defaults forbid making one.
      - seccomp=unconfined
      - systempaths=unconfined
      - apparmor=unconfined
    restart: unless-stopped
    logging:
      driver: local # it rotates, as the default does not

volumes:
  league:
