-- A credential names a role. It holds no secret: the server's own identity assumes the role.
create table storage_credentials (
    id          uuid primary key,
    name        text not null,
    name_key    text collate "C" not null constraint storage_credentials_name unique,
    comment     text,
    role_arn    text not null,
    external_id text not null,
    owner       text not null,
    created_by  text not null,
    created_at  bigint not null,
    updated_by  text not null,
    updated_at  bigint not null
);

-- URLs never nest, so at most one row covers any location.
create table external_locations (
    id            uuid primary key,
    name          text not null,
    name_key      text collate "C" not null constraint external_locations_name unique,
    comment       text,
    url           text collate "C" not null constraint external_locations_url unique,
    credential_id uuid constraint external_locations_credential references storage_credentials,
    owner         text not null,
    created_by    text not null,
    created_at    bigint not null,
    updated_by    text not null,
    updated_at    bigint not null
);
create index external_locations_by_credential on external_locations (credential_id);
