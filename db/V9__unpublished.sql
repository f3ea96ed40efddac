-- A copy of the commits that were unpublished at the table's last change, oldest first, written by the statement that
-- ratifies them. A load then needs nothing from the commits table, which grows with every commit.
alter table tables add column unpublished text;

update tables t
set unpublished = (
    select string_agg(
        concat_ws(' ', k.version, k.commit_timestamp, k.file_name, k.file_size, k.file_modification_timestamp),
        ' ' order by k.version)
    from commits k where k.table_id = t.id and k.version > t.published_version)
where t.latest_version > t.published_version;
