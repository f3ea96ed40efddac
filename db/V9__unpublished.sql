-- A copy of the commits that were unpublished at the table's last change, newest first, written by the statement that
-- ratifies them. A load then needs nothing from the commits table, which grows with every commit.
alter table tables add column unpublished text;

-- The same text from the commits themselves, for a row whose latest commit came from a server that keeps no copy.
-- Unlike a subquery, a function costs nothing to a statement that does not call it. Being stable, it shares the snapshot.
create function commits_after(of_table uuid, watermark bigint) returns text language plpgsql stable as $$
begin
    return (
        select string_agg(
            concat_ws(' ', version, commit_timestamp, file_name, file_size, file_modification_timestamp),
            ' ' order by version desc)
        from commits where table_id = of_table and version > watermark);
end $$;
