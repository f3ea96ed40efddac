-- When a symlink export's manifests are next compared with its table.
alter table exports add column check_due_at timestamptz not null default now();

-- What each manifest holds at its export's cursor. Changed only together with that cursor.
create table manifest_digests (
    export_id     uuid not null references exports on delete cascade,
    -- The SHA-256 of the partition's name, which may be too long for an index.
    partition_key bytea not null,
    partition     text not null,
    size          integer not null,
    sha256        text not null,
    primary key (export_id, partition_key)
) with (fillfactor = 80);
