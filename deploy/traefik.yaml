# Traefik in front of the game, at http://localhost:8080/code-breaker/.
#
#   CODEBREAKER_ROOT_PATH=/code-breaker CODEBREAKER_METRICS=true codebreaker serve
#   traefik --entrypoints.web.address=:8080 --providers.file.filename=deploy/traefik.yaml
http:
  routers:
    code-breaker:
      # The prefix is kept, so /metrics is out of reach.
      rule: Path(`/code-breaker`) || PathPrefix(`/code-breaker/`)
      middlewares: [code-breaker-retry]
      service: code-breaker

  middlewares:
    code-breaker-retry:
      retry:
        attempts: 3

  services:
    code-breaker:
      loadBalancer:
        servers: # one for each replica
          - url: http://127.0.0.1:8000
        serversTransport: code-breaker
        healthCheck:
          # /readyz would hold back the page and the games too, while the solver is compiled.
          path: /healthz
          interval: 4s
          timeout: 3s

  serversTransports:
    code-breaker:
      forwardingTimeouts:
        idleConnTimeout: 4s # a replica closes an idle connection after 5
