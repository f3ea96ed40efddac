-- Retention counts from dropped_at. An index on updated_at instead would be rewritten by every commit.
alter table tables add column dropped_at bigint;
create index tables_dropped on tables (dropped_at, id) where status = 'DROPPED';
create index tables_staged on tables (created_at) where status = 'STAGED';

-- Commits are pruned by age. They arrive in that order, so this kind of index costs an insert next to nothing.
create index commits_ratified on commits using brin (ratified_at) with (autosummarize = on);
