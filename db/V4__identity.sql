-- Principals and groups share one namespace. A principal is never deleted or renamed, so its name is its identity.
create table grantees (
    name      text collate "C" constraint grantees_name primary key,
    is_group  boolean not null,
    -- Owners are not indexed, so a group that has ever been one keeps its name for good.
    has_owned boolean not null default false
);

create table principals (
    name           text collate "C" primary key references grantees,
    groups         text[] collate "C" not null default '{}',
    administrator  boolean not null default false,
    disabled       boolean not null default false,
    issuer         text collate "C",
    subject        text collate "C",
    -- The groups in the latest JWT. Only work that runs without a request, such as a hook, relies on them.
    outside_groups text[] collate "C" not null default '{}',
    created_by     text not null,
    created_at     bigint not null,
    constraint principals_subject unique (issuer, subject),
    constraint principals_outside check ((issuer is null) = (subject is null))
);

-- 'sluice' signs the server's own work, and nobody may take that name.
insert into grantees (name, is_group) values ('admin', false), ('sluice', false);
insert into principals (name, administrator, created_by, created_at)
values ('admin', true, 'sluice', (extract(epoch from now()) * 1000)::bigint);

create table tokens (
    -- SHA-256 of 256 random bits: there is nothing to guess, so a slow hash would only slow each request.
    hash       bytea not null,
    id         uuid not null,
    principal  text collate "C" not null references principals,
    comment    text,
    expires_at bigint,
    created_by text not null,
    created_at bigint not null,
    primary key (hash) include (principal, expires_at),
    unique (principal, id)
);

-- Half of the key that signs OAuth tokens. The other half, the administrator's token, is not in the database.
create table signing_salt (salt bytea not null);
insert into signing_salt values (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- The key answers a decision by itself. Grants hang on ids, so they follow a rename, wait for a restore, and
-- never pass to a new object of the same name.
create table grants (
    securable_id uuid not null,
    grantee      text collate "C" not null references grantees,
    privilege    text collate "C" not null,
    primary key (securable_id, grantee, privilege)
);

create function forget_grants() returns trigger language plpgsql as $$
begin
    delete from grants where securable_id = old.id;
    return null;
end $$;
create trigger forget_grants after delete on namespaces for each row execute function forget_grants();
create trigger forget_grants after delete on tables for each row execute function forget_grants();
create trigger forget_grants after delete on storage_credentials for each row execute function forget_grants();
create trigger forget_grants after delete on external_locations for each row execute function forget_grants();
