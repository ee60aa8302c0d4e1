# `docker compose up --build` serves the game at http://localhost:8000/code-breaker/.
# Further settings go in a file called .env, beside this one. See docs/hosting.md.
name: code-breaker

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: local # it rotates, as the default does not

services:
  game:
    <<: *confined
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      CODEBREAKER_HOST: 0.0.0.0
      CODEBREAKER_PORT: "8000"
      CODEBREAKER_ROOT_PATH: /code-breaker
      # No port is published, so only nginx can reach a replica, and it blocks /metrics.
      CODEBREAKER_TRUSTED_PROXIES: "*"
      CODEBREAKER_METRICS: "true"
    deploy:
      replicas: ${REPLICAS:-2}
      resources:
        limits:
          memory: 512M

  proxy:
    <<: *confined
    image: nginx:1.30-alpine
    user: nginx
    ports:
      - ${PUBLISH:-8000}:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/replicas.conf:/etc/nginx/replicas.conf:ro
    tmpfs:
      - /tmp:size=256m,mode=1777
    depends_on:
      game:
        condition: service_healthy
