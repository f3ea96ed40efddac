# The chart holds no secret: it names Secrets that you create. docs/operations.md has the steps.

image:
  # Required. Build deploy/Dockerfile, and push it where the cluster can pull it.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2
port: 8080

# Further pods that only run background tasks. With any, the replicas above only serve requests.
workers:
  replicas: 0
  # Defaults to the resources below.
  resources: {}

database:
  # Required, such as jdbc:postgresql://db:5432/sluice?sslmode=require
  url: ""
  username: sluice
  passwordSecret:
    # Required.
    name: ""
    key: password
  # For each replica. A rollout runs one replica more.
  maxConnections: 20

# Required. Where managed tables go, such as s3://lake/managed. A file:// folder must lie in extraVolumeMounts.
storageRoot: ""

# The stores of docs/storage.md, by a name of lower-case letters and digits. Each setting is spelt in camel case.
stores: {}
#  lake:
#    url: s3://lake
#    region: eu-west-1
#    roleArn: arn:aws:iam::123456789012:role/lake-access
#    externalId: the-one-in-the-trust-policy
#    # For MinIO or Ceph. The Secret has the keys access-key-id and secret-access-key.
#    endpoint: https://minio.example.com
#    keysSecret: minio-keys
#  azure:
#    url: abfss://lake@acme.dfs.core.windows.net
#    # For a service principal. Workload identity needs only an annotation on the service account, and a pod label.
#    tenantId: ...
#    clientId: ...
#    clientSecret: {name: azure, key: client-secret}
#  google:
#    url: gs://lake
#    # A service account's JSON key. Workload identity needs none.
#    keyFileSecret: {name: google, key: key.json}

# Authentication is always on.
auth:
  adminTokenSecret:
    # Required.
    name: ""
    key: admin-token

# The web console, at /ui.
console:
  enabled: true
  # The address at which people reach it. Defaults to https:// and the ingress's host, if that has a tlsSecret.
  url: ""
  # Single sign-on (docs/console.md). Configure the issuer itself in extraEnv.
  signIn: {}
  #  issuer: corp
  #  clientId: sluice-console
  #  clientSecret: {name: console, key: client-secret}

logging:
  json: true
  level: INFO

tracing:
  # An OTLP/HTTP collector, such as http://collector:4318.
  endpoint: ""

# Any other setting, in the form of a container's env and envFrom.
extraEnv: []
extraEnvFrom: []
extraVolumes: []
extraVolumeMounts: []

# The heap is half of the memory limit. A CPU limit would throttle commits, so there is none.
resources:
  requests: {cpu: 500m, memory: 1Gi}
  limits: {memory: 1Gi}

serviceAccount:
  create: true
  # Defaults to the release's name.
  name: ""
  # For cloud identity, such as eks.amazonaws.com/role-arn, azure.workload.identity/client-id or iam.gke.io/gcp-service-account.
  annotations: {}
  # Needed only to accept the cluster's service-account tokens (docs/security.md). Cloud identity mounts its own.
  automountToken: false

service:
  type: ClusterIP
  port: 8080
  annotations: {}

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 4
  targetCPUUtilizationPercentage: 75

# Serves /api, the console and the Swagger UI. Probes and metrics stay inside the cluster.
ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: false
  # Who may connect: engines, the ingress controller, Prometheus. By default, the pods of this namespace.
  from:
    - podSelector: {}
  # If there are rules here, Sluice may reach only them and DNS.
  egress: []

# These two need the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
