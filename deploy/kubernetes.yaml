# Two replicas behind an Ingress, at http://games.example.org/code-breaker/. Push the image to your
# registry, put its name and your host below, and run `kubectl apply -f deploy/kubernetes.yaml`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: code-breaker
spec:
  replicas: 2
  selector:
    matchLabels: {app: code-breaker}
  template:
    metadata:
      labels: {app: code-breaker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: game
          image: registry.example.org/code-breaker:4.0.0
          ports:
            - {name: http, containerPort: 8000}
          env:
            # The Ingress keeps the prefix, so /metrics is reachable inside the cluster only.
            - {name: CODEBREAKER_ROOT_PATH, value: /code-breaker}
            - {name: CODEBREAKER_METRICS, value: "true"}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe: # In a rollout, the old pods serve until the new ones have their solver.
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            preStop: # the Ingress takes a moment to stop sending requests
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: code-breaker
spec:
  selector: {app: code-breaker}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: code-breaker
spec:
  rules:
    - host: games.example.org
      http:
        paths:
          - path: /code-breaker
            pathType: Prefix
            backend:
              service:
                name: code-breaker
                port: {name: http}
