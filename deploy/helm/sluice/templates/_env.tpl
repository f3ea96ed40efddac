{{- define "sluice.env" -}}
- name: QUARKUS_HTTP_PORT
  value: {{ .Values.port | quote }}
- name: QUARKUS_DATASOURCE_JDBC_URL
  value: {{ .Values.database.url | quote }}
- name: QUARKUS_DATASOURCE_USERNAME
  value: {{ .Values.database.username | quote }}
- name: QUARKUS_DATASOURCE_PASSWORD
  valueFrom:
    secretKeyRef: {{ toJson .Values.database.passwordSecret }}
- name: QUARKUS_DATASOURCE_JDBC_MAX_SIZE
  value: {{ .Values.database.maxConnections | quote }}
- name: SLUICE_STORAGE_ROOT
  value: {{ .Values.storageRoot | quote }}
- name: SLUICE_AUTH_ENABLED
  value: "true"
- name: SLUICE_AUTH_ADMIN_TOKEN
  valueFrom:
    secretKeyRef: {{ toJson .Values.auth.adminTokenSecret }}
- name: QUARKUS_LOG_LEVEL
  value: {{ .Values.logging.level | quote }}
- name: QUARKUS_LOG_CONSOLE_JSON_ENABLED
  value: {{ .Values.logging.json | quote }}
{{- /* A pod that is told to stop still gets requests, until every node has learnt of it. */}}
- name: QUARKUS_SHUTDOWN_DELAY
  value: 5S
{{- if .Values.workers.replicas }}
- name: SLUICE_ROLE
  value: {{ if .worker }}work{{ else }}serve{{ end }}
{{- end }}
- name: SLUICE_CONSOLE_ENABLED
  value: {{ .Values.console.enabled | quote }}
{{- $ingress := .Values.ingress }}
{{- with .Values.console.url | default (and $ingress.enabled $ingress.tlsSecret (printf "https://%s" $ingress.host)) }}
- name: SLUICE_CONSOLE_URL
  value: {{ quote . }}
{{- end }}
{{- with .Values.console.signIn }}
- name: SLUICE_CONSOLE_SIGN_IN_ISSUER
  value: {{ quote .issuer }}
- name: SLUICE_CONSOLE_SIGN_IN_CLIENT_ID
  value: {{ quote .clientId }}
{{- with .clientSecret }}
- name: SLUICE_CONSOLE_SIGN_IN_CLIENT_SECRET
  valueFrom:
    secretKeyRef: {{ toJson . }}
{{- end }}
{{- end }}
{{- with .Values.tracing.endpoint }}
- name: SLUICE_TRACING_ENDPOINT
  value: {{ quote . }}
{{- end }}
{{- range $store, $settings := .Values.stores }}
{{- range $setting, $value := omit $settings "keysSecret" "clientSecret" "keyFileSecret" }}
- name: SLUICE_STORES_{{ upper $store }}_{{ snakecase $setting | upper }}
  value: {{ quote $value }}
{{- end }}
{{- with $settings.clientSecret }}
- name: SLUICE_STORES_{{ upper $store }}_CLIENT_SECRET
  valueFrom:
    secretKeyRef: {{ toJson . }}
{{- end }}
{{- if $settings.keyFileSecret }}
- name: SLUICE_STORES_{{ upper $store }}_KEY_FILE
  value: /etc/sluice/stores/{{ $store }}/key.json
{{- end }}
{{- if $settings.keysSecret }}
{{- range $key := list "access-key-id" "secret-access-key" }}
- name: SLUICE_STORES_{{ upper $store }}_{{ replace "-" "_" $key | upper }}
  valueFrom:
    secretKeyRef: {{ dict "name" $settings.keysSecret "key" $key | toJson }}
{{- end }}
{{- end }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
