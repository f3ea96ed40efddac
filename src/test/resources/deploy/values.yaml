# Every optional part switched on. The tests add what is required.
stores:
  lake: {url: "s3://lake", region: eu-west-1, roleArn: "arn:aws:iam::123456789012:role/lake", endpoint: "http://127.0.0.1:1", stsEndpoint: "http://127.0.0.1:1", pathStyle: true, kms: false, listBarePath: true, keysSecret: lake-keys}
  plain: {url: "s3://plain", endpoint: "http://127.0.0.1:1", clientEndpoint: "http://127.0.0.1:1", sts: false, keysSecret: lake-keys}
  azure: {url: "abfss://lake@acme.dfs.core.windows.net", endpoint: "https://127.0.0.1:1", authorityHost: "https://127.0.0.1:1", tenantId: t, clientId: c, federatedTokenFile: /token, clientSecret: {name: azure, key: secret}}
  google: {url: "gs://lake", endpoint: "http://127.0.0.1:1", iamEndpoint: "http://127.0.0.1:1", serviceAccount: lake@acme.iam.gserviceaccount.com, credentialLifetime: PT30M, timeout: PT9S, keyFileSecret: {name: google, key: key}}
console:
  signIn: {issuer: corp, clientId: sluice-console, clientSecret: {name: console, key: secret}}
extraEnv:
  - {name: SLUICE_DROP_RETENTION, value: P1D}
  - {name: SLUICE_AUTH_ISSUERS_CORP_URL, value: "https://127.0.0.1:1"}
  - {name: SLUICE_AUTH_ISSUERS_CORP_AUDIENCE, value: sluice}
extraVolumes: [{name: trust, configMap: {name: trust}}]
extraVolumeMounts: [{name: trust, mountPath: /etc/trust}]
serviceAccount:
  annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::123456789012:role/sluice"}
autoscaling: {enabled: true}
ingress: {enabled: true, className: nginx, host: catalog.example.com, tlsSecret: catalog-tls}
networkPolicy:
  enabled: true
  egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24}}]}]
serviceMonitor: {enabled: true, labels: {release: prometheus}}
prometheusRule: {enabled: true, labels: {release: prometheus}}
podLabels: {team: data}
podAnnotations: {note: "a: 'quoted' # text"}
tolerations: [{key: dedicated, operator: Exists}]
