-- A credential can name an identity of any cloud: its type, and its fields as a JSON object. None of them is a secret.
-- An IAM role stays in role_arn, where release 0.1.0 reads and writes it.
alter table storage_credentials
    add column identity_type   text,
    add column identity_fields text,
    alter column role_arn drop not null,
    alter column external_id drop not null,
    add constraint storage_credentials_identity check (
        (role_arn is null) = (identity_type is not null) and (identity_type is null) = (identity_fields is null));
