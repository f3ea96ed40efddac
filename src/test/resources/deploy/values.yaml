# Every optional part switched on. The tests add what is required.
stores:
  lake: {url: "s3://lake", region: eu-west-1, roleArn: "arn:aws:iam::123456789012:role/lake", endpoint: "http://127.0.0.1:1", stsEndpoint: "http://127.0.0.1:1", pathStyle: true, kms: false, keysSecret: lake-keys}
extraEnv: [{name: SLUICE_DROP_RETENTION, value: P1D}]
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
