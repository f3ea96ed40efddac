--
-- PostgreSQL database dump
--


-- Dumped from database version 17.11
-- Dumped by pg_dump version 17.10

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: forget_grants(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.forget_grants() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from grants where securable_id = old.id;
    return null;
end $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: commits; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.commits (
    table_id uuid NOT NULL,
    version bigint NOT NULL,
    commit_timestamp bigint NOT NULL,
    file_name text NOT NULL,
    file_size bigint NOT NULL,
    file_modification_timestamp bigint NOT NULL,
    ratified_at bigint NOT NULL
);


--
-- Name: exports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.exports (
    id uuid NOT NULL,
    table_id uuid NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    format text NOT NULL,
    location text NOT NULL COLLATE pg_catalog."C",
    beside boolean NOT NULL,
    pinned_version bigint,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    removing boolean DEFAULT false NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    first_version bigint NOT NULL,
    exported_version bigint,
    files_done bigint DEFAULT 0 NOT NULL,
    reader_features text[] DEFAULT '{}'::text[] NOT NULL,
    memo text,
    error text,
    stopped boolean DEFAULT false NOT NULL,
    failures integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');


--
-- Name: external_locations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.external_locations (
    id uuid NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    comment text,
    url text NOT NULL COLLATE pg_catalog."C",
    credential_id uuid,
    owner text NOT NULL,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    updated_by text NOT NULL,
    updated_at bigint NOT NULL
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: grantees; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.grantees (
    name text NOT NULL COLLATE pg_catalog."C",
    is_group boolean NOT NULL,
    has_owned boolean DEFAULT false NOT NULL
);


--
-- Name: grants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.grants (
    securable_id uuid NOT NULL,
    grantee text NOT NULL COLLATE pg_catalog."C",
    privilege text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: hook_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hook_files (
    catalog_id uuid NOT NULL,
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    author text NOT NULL,
    updated_at bigint NOT NULL,
    revision bigint NOT NULL
);


--
-- Name: hook_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hook_runs (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    catalog_id uuid NOT NULL,
    action text NOT NULL,
    event_type text NOT NULL,
    schema_key text NOT NULL,
    table_key text NOT NULL,
    version bigint NOT NULL,
    status text NOT NULL,
    started_at bigint NOT NULL,
    summary text NOT NULL,
    detail text
);


--
-- Name: hook_runs_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.hook_runs ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.hook_runs_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: log_readings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.log_readings (
    table_id uuid NOT NULL,
    read_at bigint NOT NULL,
    version bigint,
    fingerprint text,
    problem text,
    due_at timestamp with time zone NOT NULL
);


--
-- Name: metastore_identity; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.metastore_identity (
    only_row boolean DEFAULT true NOT NULL,
    id uuid NOT NULL,
    CONSTRAINT metastore_identity_only_row_check CHECK (only_row)
);


--
-- Name: metrics_reports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.metrics_reports (
    id bigint NOT NULL,
    table_id uuid NOT NULL,
    received_at bigint NOT NULL,
    report text NOT NULL
);


--
-- Name: metrics_reports_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.metrics_reports ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.metrics_reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: namespaces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.namespaces (
    id uuid NOT NULL,
    parent_id uuid,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    comment text,
    properties text NOT NULL,
    storage_root text COLLATE pg_catalog."C",
    owner text NOT NULL,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    updated_by text NOT NULL,
    updated_at bigint NOT NULL,
    hooks_revision bigint DEFAULT 0 NOT NULL
);


--
-- Name: principals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.principals (
    name text NOT NULL COLLATE pg_catalog."C",
    groups text[] DEFAULT '{}'::text[] NOT NULL COLLATE pg_catalog."C",
    administrator boolean DEFAULT false NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    issuer text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    outside_groups text[] DEFAULT '{}'::text[] NOT NULL COLLATE pg_catalog."C",
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    CONSTRAINT principals_outside CHECK (((issuer IS NULL) = (subject IS NULL)))
);


--
-- Name: signing_salt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.signing_salt (
    salt bytea NOT NULL
);


--
-- Name: storage_credentials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.storage_credentials (
    id uuid NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    comment text,
    role_arn text NOT NULL,
    external_id text NOT NULL,
    owner text NOT NULL,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    updated_by text NOT NULL,
    updated_at bigint NOT NULL
);


--
-- Name: tables; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tables (
    id uuid NOT NULL,
    schema_id uuid,
    status text NOT NULL,
    name text NOT NULL,
    name_key text COLLATE pg_catalog."C",
    owner text NOT NULL,
    type text NOT NULL,
    format text,
    location text COLLATE pg_catalog."C",
    contract text,
    columns text NOT NULL,
    details text NOT NULL,
    revision bigint NOT NULL,
    metadata_counter bigint NOT NULL,
    latest_version bigint NOT NULL,
    latest_timestamp bigint NOT NULL,
    published_version bigint NOT NULL,
    metadata_version bigint,
    metadata_timestamp bigint,
    high_water_mark bigint,
    uniform text,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    updated_by text NOT NULL,
    updated_at bigint NOT NULL,
    dropped_name text,
    dropped_at bigint,
    CONSTRAINT tables_named CHECK (((status = 'ACTIVE'::text) = (name_key IS NOT NULL))),
    CONSTRAINT tables_parented CHECK (((status <> 'ACTIVE'::text) OR (schema_id IS NOT NULL)))
)
WITH (fillfactor='50');


--
-- Name: tasks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tasks (
    id bigint NOT NULL,
    table_id uuid NOT NULL,
    kind text NOT NULL,
    subscriber text NOT NULL,
    payload text NOT NULL,
    absorbing boolean NOT NULL,
    dead boolean DEFAULT false NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_error text,
    lease uuid,
    due_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');


--
-- Name: tasks_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    id uuid NOT NULL,
    principal text NOT NULL COLLATE pg_catalog."C",
    comment text,
    expires_at bigint,
    created_by text NOT NULL,
    created_at bigint NOT NULL
);


--
-- Data for Name: commits; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.commits VALUES ('34dc4607-8882-43af-98e6-44aa0e2b5948', 1, 1798180694502, '00000000000000000001.3b65bf50-5c58-40bf-a3a4-9da1c487a9f1.json', 247, 1798180694502, 1798180694521);
INSERT INTO public.commits VALUES ('34dc4607-8882-43af-98e6-44aa0e2b5948', 2, 1798180694539, '00000000000000000002.bc9afbc3-b736-4cf5-b419-221a3b2ee1a6.json', 902, 1798180694539, 1798180694554);
INSERT INTO public.commits VALUES ('b7a2d4e6-c57d-4947-800e-5a2a4ebf9f75', 1, 1798180696108, '00000000000000000001.1566ba3e-7200-46a4-b973-ffa47ddcc928.json', 144, 1798180696106, 1798180696118);


--
-- Data for Name: exports; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.exports VALUES ('acb3c2fd-5407-401f-bc9a-7be13abd580d', '34dc4607-8882-43af-98e6-44aa0e2b5948', 'delta', 'delta', 'DELTA', 'file:///@FILES@/warehouse/tables/34dc4607-8882-43af-98e6-44aa0e2b5948', true, NULL, 'admin', 1798180694904, false, 1, 2, 2, 0, '{}', '{"features":["inCommitTimestamp","sluiceReadOnlyExport"],"sourceMetadata":{"id":"e96c2a23-7a0c-3a5e-822e-0f4be473741d","format":{"provider":"parquet","options":{}},"description":"One row an order","schemaString":"{\"type\":\"struct\",\"fields\":[{\"name\":\"id\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}},{\"name\":\"region\",\"type\":\"string\",\"nullable\":true,\"metadata\":{}}]}","partitionColumns":[],"configuration":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","team":"sales"},"createdTime":1798180694427}}', NULL, false, 0);
INSERT INTO public.exports VALUES ('44f6fa63-ea25-4867-af08-51d58f33472c', '34dc4607-8882-43af-98e6-44aa0e2b5948', 'symlink', 'symlink', 'SYMLINK', 'file:///@FILES@/exports/orders', false, NULL, 'admin', 1798180695751, false, 1, 2, 2, 0, '{}', NULL, NULL, false, 0);


--
-- Data for Name: external_locations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.external_locations VALUES ('bd57f243-d879-492b-8856-4d65766674ad', 'landing', 'landing', NULL, 'file:///@FILES@/landing', NULL, 'admin', 'admin', 1798180693955, 'admin', 1798180693955);


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.flyway_schema_history VALUES (1, '1', 'catalog', 'SQL', 'db/migration/V1__catalog.sql', 1926177254, 'sluice', '2026-12-25 06:38:12.744473', 20, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'retention', 'SQL', 'db/migration/V2__retention.sql', 606241399, 'sluice', '2026-12-25 06:38:12.801472', 4, true);
INSERT INTO public.flyway_schema_history VALUES (3, '3', 'storage', 'SQL', 'db/migration/V3__storage.sql', 1239534785, 'sluice', '2026-12-25 06:38:12.815325', 6, true);
INSERT INTO public.flyway_schema_history VALUES (4, '4', 'identity', 'SQL', 'db/migration/V4__identity.sql', -1653510480, 'sluice', '2026-12-25 06:38:12.829317', 15, true);
INSERT INTO public.flyway_schema_history VALUES (5, '5', 'classic', 'SQL', 'db/migration/V5__classic.sql', -627133348, 'sluice', '2026-12-25 06:38:12.852911', 4, true);
INSERT INTO public.flyway_schema_history VALUES (6, '6', 'hooks', 'SQL', 'db/migration/V6__hooks.sql', 1555142433, 'sluice', '2026-12-25 06:38:12.860971', 5, true);
INSERT INTO public.flyway_schema_history VALUES (7, '7', 'exports', 'SQL', 'db/migration/V7__exports.sql', 730680250, 'sluice', '2026-12-25 06:38:12.869949', 3, true);


--
-- Data for Name: grantees; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.grantees VALUES ('admin', false, false);
INSERT INTO public.grantees VALUES ('sluice', false, false);
INSERT INTO public.grantees VALUES ('reader', false, false);
INSERT INTO public.grantees VALUES ('analysts', true, false);


--
-- Data for Name: grants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.grants VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'analysts', 'USE_SCHEMA');
INSERT INTO public.grants VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'analysts', 'USE_CATALOG');
INSERT INTO public.grants VALUES ('34dc4607-8882-43af-98e6-44aa0e2b5948', 'reader', 'SELECT');
INSERT INTO public.grants VALUES ('bd57f243-d879-492b-8856-4d65766674ad', 'analysts', 'READ_FILES');


--
-- Data for Name: hook_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.hook_files VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'SCRIPT', 'guard.lua', 'error(''orders must stay'')', 'admin', 1798180694145, 1798180694286852);
INSERT INTO public.hook_files VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'ACTION', 'guard', 'on: {pre-drop-table: {tables: [orders]}}
hooks: [{id: guard, type: lua, properties: {script_path: guard.lua}}]
', 'admin', 1798180694304, 1798180694334555);
INSERT INTO public.hook_files VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'ACTION', 'greet', 'on: {post-commit: {tables: [orders]}}
hooks: [{id: greet, type: lua, properties: {script: "print(''version '' .. action.version)"}}]
', 'admin', 1798180694346, 1798180694349181);


--
-- Data for Name: hook_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.hook_runs OVERRIDING SYSTEM VALUE VALUES ('94ca34df-f9c0-40ec-a106-a771733ae072', 1, 'a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'greet', 'post-commit', 'sales', 'orders', 1, 'COMPLETED', 1798180694581, '{"id":"94ca34df-f9c0-40ec-a106-a771733ae072","subject":{"catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","action":"greet","eventType":"post-commit","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":1,"username":"admin"},"status":"COMPLETED","attempt":1,"willRetry":false,"startTime":1798180694581,"endTime":1798180694601,"hooks":[{"id":"greet","type":"lua","status":"COMPLETED","durationMicros":12950,"output":"","error":null,"conclusive":false}],"event":null}', '{"id":"94ca34df-f9c0-40ec-a106-a771733ae072","subject":{"catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","action":"greet","eventType":"post-commit","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":1,"username":"admin"},"status":"COMPLETED","attempt":1,"willRetry":false,"startTime":1798180694581,"endTime":1798180694601,"hooks":[{"id":"greet","type":"lua","status":"COMPLETED","durationMicros":12950,"output":"version 1\n","error":null,"conclusive":false}],"event":{"kind":"UPDATE","catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","catalog":"lake","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":1,"username":"admin","time":1798180694525,"before":null,"after":{"name":"orders","schema":"{\"type\":\"struct\",\"fields\":[{\"name\":\"id\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}},{\"name\":\"region\",\"type\":\"string\",\"nullable\":true,\"metadata\":{}}]}","partitionColumns":[],"comment":null,"properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948"},"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","domainMetadata","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]}},"location":"file:///@FILES@/warehouse/tables/34dc4607-8882-43af-98e6-44aa0e2b5948/_table","staged":{"version":1,"timestamp":1798180694502,"fileName":"00000000000000000001.3b65bf50-5c58-40bf-a3a4-9da1c487a9f1.json","fileSize":247,"fileModificationTimestamp":1798180694502}}}');
INSERT INTO public.hook_runs OVERRIDING SYSTEM VALUE VALUES ('83c4ec6d-94c2-42d2-ae7b-945d7a44927b', 2, 'a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'greet', 'post-commit', 'sales', 'orders', 2, 'COMPLETED', 1798180694654, '{"id":"83c4ec6d-94c2-42d2-ae7b-945d7a44927b","subject":{"catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","action":"greet","eventType":"post-commit","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":2,"username":"admin"},"status":"COMPLETED","attempt":1,"willRetry":false,"startTime":1798180694654,"endTime":1798180694658,"hooks":[{"id":"greet","type":"lua","status":"COMPLETED","durationMicros":943,"output":"","error":null,"conclusive":false}],"event":null}', '{"id":"83c4ec6d-94c2-42d2-ae7b-945d7a44927b","subject":{"catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","action":"greet","eventType":"post-commit","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":2,"username":"admin"},"status":"COMPLETED","attempt":1,"willRetry":false,"startTime":1798180694654,"endTime":1798180694658,"hooks":[{"id":"greet","type":"lua","status":"COMPLETED","durationMicros":943,"output":"version 2\n","error":null,"conclusive":false}],"event":{"kind":"UPDATE","catalogId":"a4c9a4ed-9645-4cde-b16f-985df3b445e1","catalog":"lake","schema":"sales","table":"orders","tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","version":2,"username":"admin","time":1798180694559,"before":{"name":"orders","schema":"{\"type\":\"struct\",\"fields\":[{\"name\":\"id\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}},{\"name\":\"region\",\"type\":\"string\",\"nullable\":true,\"metadata\":{}}]}","partitionColumns":[],"comment":null,"properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948"},"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","domainMetadata","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]}},"after":{"name":"orders","schema":"{\"type\":\"struct\",\"fields\":[{\"name\":\"id\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}},{\"name\":\"region\",\"type\":\"string\",\"nullable\":true,\"metadata\":{}}]}","partitionColumns":[],"comment":"One row an order","properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","team":"sales"},"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","domainMetadata","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]}},"location":"file:///@FILES@/warehouse/tables/34dc4607-8882-43af-98e6-44aa0e2b5948/_table","staged":{"version":2,"timestamp":1798180694539,"fileName":"00000000000000000002.bc9afbc3-b736-4cf5-b419-221a3b2ee1a6.json","fileSize":902,"fileModificationTimestamp":1798180694539}}}');


--
-- Data for Name: log_readings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.log_readings VALUES ('92cb7dc6-b813-43db-baa4-6b3ffca153ad', 1798180696078, 0, '425@1798180695974', NULL, '2026-12-25 06:43:16.078584+00');


--
-- Data for Name: metastore_identity; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.metastore_identity VALUES (true, '2ddb1bc5-0b6f-4a8a-ace7-38f03121c814');


--
-- Data for Name: metrics_reports; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.metrics_reports OVERRIDING SYSTEM VALUE VALUES (1, '34dc4607-8882-43af-98e6-44aa0e2b5948', 1798180694605, '{"commit-report":{"num-files-added":1}}');


--
-- Data for Name: namespaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.namespaces VALUES ('00000000-0000-0000-0000-000000000000', NULL, 'metastore', 'metastore', NULL, '{}', NULL, 'admin', 'admin', 1798180692770, 'admin', 1798180692770, 0);
INSERT INTO public.namespaces VALUES ('7ba9be24-f07d-4747-8d03-3280bf0b0646', 'a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'sales', 'sales', NULL, '{}', NULL, 'admin', 'admin', 1798180694090, 'admin', 1798180694090, 0);
INSERT INTO public.namespaces VALUES ('807fd98d-2581-4c10-8526-e0286311ee13', 'a4c9a4ed-9645-4cde-b16f-985df3b445e1', 'Own_Root', 'own_root', NULL, '{}', 'file:///@FILES@/landing/managed', 'admin', 'admin', 1798180694115, 'admin', 1798180694115, 0);
INSERT INTO public.namespaces VALUES ('a4c9a4ed-9645-4cde-b16f-985df3b445e1', '00000000-0000-0000-0000-000000000000', 'lake', 'lake', 'Café ''Zoë''
\ 表', '{"team":"data"}', NULL, 'admin', 'admin', 1798180694001, 'admin', 1798180694001, 1798180694349181);


--
-- Data for Name: principals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.principals VALUES ('admin', '{}', true, false, NULL, NULL, '{}', 'sluice', 1798180692835);
INSERT INTO public.principals VALUES ('reader', '{analysts}', false, false, NULL, NULL, '{}', 'admin', 1798180695882);


--
-- Data for Name: signing_salt; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.signing_salt VALUES ('\x8a1f71de62fe409c95188bcea3d555d4adc16d6343164cbb9b31fda6dfcb708c');


--
-- Data for Name: storage_credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.storage_credentials VALUES ('278c6233-531b-4944-8487-54a9a265be57', 'role', 'role', NULL, 'arn:aws:iam::123456789012:role/lake', '4dcd0527-3de0-4a12-b0d1-c4043626329c', 'admin', 'admin', 1798180693916, 'admin', 1798180693916);


--
-- Data for Name: tables; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tables VALUES ('34dc4607-8882-43af-98e6-44aa0e2b5948', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'ACTIVE', 'orders', 'orders', 'admin', 'MANAGED', 'DELTA', 'file:///@FILES@/warehouse/tables/34dc4607-8882-43af-98e6-44aa0e2b5948/_table', 'STANDARD', '{"type":"struct","fields":[{"name":"id","type":"long","nullable":true,"metadata":{}},{"name":"region","type":"string","nullable":true,"metadata":{}}]}', '{"partitionColumns":[],"comment":"One row an order","properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"34dc4607-8882-43af-98e6-44aa0e2b5948","team":"sales"},"protocol":{"reader":3,"writer":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","domainMetadata","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]},"domains":{"app":{"a":1}},"classicFields":{}}', 5, 1, 2, 1798180694539, 2, 2, 1798180694539, NULL, NULL, 'admin', 1798180694468, 'admin', 1798180694554, NULL, NULL);
INSERT INTO public.tables VALUES ('92cb7dc6-b813-43db-baa4-6b3ffca153ad', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'ACTIVE', 'returns', 'returns', 'admin', 'EXTERNAL', 'DELTA', 'file:///@FILES@/landing/returns', NULL, '{"type":"struct","fields":[{"name":"id","type":"long","nullable":true,"metadata":{}},{"name":"region","type":"string","nullable":true,"metadata":{}}]}', '{"partitionColumns":[],"comment":null,"properties":{"delta.appendOnly":"true"},"protocol":{"reader":1,"writer":2,"readerFeatures":[],"writerFeatures":[]},"domains":{},"classicFields":{}}', 2, 1, 0, 1767225600000, 0, 0, 1798180695974, NULL, NULL, 'admin', 1798180695987, 'admin', 1798180696049, NULL, NULL);
INSERT INTO public.tables VALUES ('1130fc2e-75cf-4ebb-ba52-136c03ca90e5', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'ACTIVE', 'clicks', 'clicks', 'admin', 'EXTERNAL', 'CSV', 'file:///@FILES@/landing/clicks', NULL, '{"type":"struct","fields":[]}', '{"partitionColumns":[],"comment":null,"properties":{},"protocol":null,"domains":{},"classicFields":{"columns":[{"name":"id","type_text":"bigint","type_json":"{\"name\":\"id\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}}","type_name":"LONG","type_precision":0,"type_scale":0,"position":0,"nullable":true}]}}', 1, 0, 0, 0, 0, NULL, NULL, NULL, NULL, 'admin', 1798180696017, 'admin', 1798180696017, NULL, NULL);
INSERT INTO public.tables VALUES ('b7a2d4e6-c57d-4947-800e-5a2a4ebf9f75', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'ACTIVE', 'unpublished', 'unpublished', 'admin', 'MANAGED', 'DELTA', 'file:///@FILES@/warehouse/tables/b7a2d4e6-c57d-4947-800e-5a2a4ebf9f75/_table', 'STANDARD', '{"type":"struct","fields":[{"name":"id","type":"long","nullable":true,"metadata":{}},{"name":"region","type":"string","nullable":true,"metadata":{}}]}', '{"partitionColumns":[],"comment":null,"properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"b7a2d4e6-c57d-4947-800e-5a2a4ebf9f75"},"protocol":{"reader":3,"writer":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]},"domains":{},"classicFields":{}}', 2, 0, 1, 1798180696108, 0, 0, 1798180696086, NULL, NULL, 'admin', 1798180696102, 'admin', 1798180696118, NULL, NULL);
INSERT INTO public.tables VALUES ('a77f8854-72fb-499e-98c1-1f74f1127b74', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'STAGED', 'staged', NULL, 'admin', 'MANAGED', 'DELTA', 'file:///@FILES@/warehouse/tables/a77f8854-72fb-499e-98c1-1f74f1127b74/_table', 'STANDARD', '{"type":"struct","fields":[]}', '{"partitionColumns":[],"comment":null,"properties":{},"protocol":null,"domains":{},"classicFields":{}}', 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL, 'admin', 1798180696137, 'admin', 1798180696137, NULL, NULL);
INSERT INTO public.tables VALUES ('aeb9f4e3-00ea-4baf-9e5b-b9c98d78f5cc', '7ba9be24-f07d-4747-8d03-3280bf0b0646', 'DROPPED', 'dropped', NULL, 'admin', 'MANAGED', 'DELTA', 'file:///@FILES@/warehouse/tables/aeb9f4e3-00ea-4baf-9e5b-b9c98d78f5cc/_table', 'STANDARD', '{"type":"struct","fields":[{"name":"id","type":"long","nullable":true,"metadata":{}},{"name":"region","type":"string","nullable":true,"metadata":{}}]}', '{"partitionColumns":[],"comment":null,"properties":{"delta.checkpoint.writeStatsAsJson":"true","delta.checkpoint.writeStatsAsStruct":"true","delta.checkpointPolicy":"v2","delta.enableDeletionVectors":"true","delta.enableInCommitTimestamps":"true","io.unitycatalog.tableId":"aeb9f4e3-00ea-4baf-9e5b-b9c98d78f5cc"},"protocol":{"reader":3,"writer":7,"readerFeatures":["catalogManaged","deletionVectors","v2Checkpoint","vacuumProtocolCheck"],"writerFeatures":["catalogManaged","deletionVectors","inCommitTimestamp","v2Checkpoint","vacuumProtocolCheck"]},"domains":{},"classicFields":{}}', 2, 0, 0, 1798180696161, 0, 0, 1798180696161, NULL, NULL, 'admin', 1798180696173, 'admin', 1798180696173, 'lake.sales.dropped', 1798180696187);


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES (2, '34dc4607-8882-43af-98e6-44aa0e2b5948', 'publish', '', '', true, false, 0, NULL, NULL, '2026-12-26 06:38:14.531757+00', '2026-12-25 06:38:14.531757+00');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES (8, 'b7a2d4e6-c57d-4947-800e-5a2a4ebf9f75', 'publish', '', '', true, false, 0, NULL, NULL, '2026-12-26 06:38:16.119033+00', '2026-12-25 06:38:16.119033+00');


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens VALUES ('\xa60faf1707ced365a02d18107f8cd967dc5cd72071564557ebb778c3778b8aeb', '00724c48-61a7-46d6-a811-d26df41074bc', 'reader', 'reports', NULL, 'admin', 1798180695908);


--
-- Name: hook_runs_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.hook_runs_position_seq', 2, true);


--
-- Name: metrics_reports_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.metrics_reports_id_seq', 1, true);


--
-- Name: tasks_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.tasks_id_seq', 8, true);


--
-- Name: commits commits_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (table_id, version);


--
-- Name: exports exports_location_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.exports
    ADD CONSTRAINT exports_location_key UNIQUE (location);


--
-- Name: exports exports_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.exports
    ADD CONSTRAINT exports_pkey PRIMARY KEY (id);


--
-- Name: exports exports_table_id_name_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.exports
    ADD CONSTRAINT exports_table_id_name_key_key UNIQUE (table_id, name_key);


--
-- Name: external_locations external_locations_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.external_locations
    ADD CONSTRAINT external_locations_name UNIQUE (name_key);


--
-- Name: external_locations external_locations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.external_locations
    ADD CONSTRAINT external_locations_pkey PRIMARY KEY (id);


--
-- Name: external_locations external_locations_url; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.external_locations
    ADD CONSTRAINT external_locations_url UNIQUE (url);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: grantees grantees_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grantees
    ADD CONSTRAINT grantees_name PRIMARY KEY (name);


--
-- Name: grants grants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (securable_id, grantee, privilege);


--
-- Name: hook_files hook_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hook_files
    ADD CONSTRAINT hook_files_pkey PRIMARY KEY (catalog_id, kind, name);


--
-- Name: hook_runs hook_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hook_runs
    ADD CONSTRAINT hook_runs_pkey PRIMARY KEY (id);


--
-- Name: log_readings log_readings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_readings
    ADD CONSTRAINT log_readings_pkey PRIMARY KEY (table_id);


--
-- Name: metastore_identity metastore_identity_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metastore_identity
    ADD CONSTRAINT metastore_identity_pkey PRIMARY KEY (only_row);


--
-- Name: metrics_reports metrics_reports_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics_reports
    ADD CONSTRAINT metrics_reports_pkey PRIMARY KEY (id);


--
-- Name: namespaces namespaces_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.namespaces
    ADD CONSTRAINT namespaces_name UNIQUE (parent_id, name_key);


--
-- Name: namespaces namespaces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.namespaces
    ADD CONSTRAINT namespaces_pkey PRIMARY KEY (id);


--
-- Name: principals principals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (name);


--
-- Name: principals principals_subject; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_subject UNIQUE (issuer, subject);


--
-- Name: storage_credentials storage_credentials_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.storage_credentials
    ADD CONSTRAINT storage_credentials_name UNIQUE (name_key);


--
-- Name: storage_credentials storage_credentials_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.storage_credentials
    ADD CONSTRAINT storage_credentials_pkey PRIMARY KEY (id);


--
-- Name: tables tables_location; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_location UNIQUE (location);


--
-- Name: tables tables_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_name UNIQUE (schema_id, name_key);


--
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash) INCLUDE (principal, expires_at);


--
-- Name: tokens tokens_principal_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_principal_id_key UNIQUE (principal, id);


--
-- Name: commits_ratified; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX commits_ratified ON public.commits USING brin (ratified_at) WITH (autosummarize='on');


--
-- Name: external_locations_by_credential; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX external_locations_by_credential ON public.external_locations USING btree (credential_id);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);


--
-- Name: hook_runs_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hook_runs_age ON public.hook_runs USING btree (started_at);


--
-- Name: hook_runs_recent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hook_runs_recent ON public.hook_runs USING btree (catalog_id, "position");


--
-- Name: hook_runs_running; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hook_runs_running ON public.hook_runs USING btree (started_at) WHERE (status = 'RUNNING'::text);


--
-- Name: log_readings_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX log_readings_due ON public.log_readings USING btree (due_at);


--
-- Name: metrics_reports_recent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX metrics_reports_recent ON public.metrics_reports USING btree (table_id, id);


--
-- Name: namespaces_storage_root; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX namespaces_storage_root ON public.namespaces USING btree (storage_root) WHERE (storage_root IS NOT NULL);


--
-- Name: tables_dropped; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tables_dropped ON public.tables USING btree (dropped_at, id) WHERE (status = 'DROPPED'::text);


--
-- Name: tables_staged; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tables_staged ON public.tables USING btree (created_at) WHERE (status = 'STAGED'::text);


--
-- Name: tasks_absorbing; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tasks_absorbing ON public.tasks USING btree (table_id, kind, subscriber) WHERE absorbing;


--
-- Name: tasks_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_due ON public.tasks USING btree (kind, due_at) WHERE (NOT dead);


--
-- Name: tasks_line; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_line ON public.tasks USING btree (table_id, kind, subscriber, id) WHERE (NOT dead);


--
-- Name: external_locations forget_grants; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER forget_grants AFTER DELETE ON public.external_locations FOR EACH ROW EXECUTE FUNCTION public.forget_grants();


--
-- Name: namespaces forget_grants; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER forget_grants AFTER DELETE ON public.namespaces FOR EACH ROW EXECUTE FUNCTION public.forget_grants();


--
-- Name: storage_credentials forget_grants; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER forget_grants AFTER DELETE ON public.storage_credentials FOR EACH ROW EXECUTE FUNCTION public.forget_grants();


--
-- Name: tables forget_grants; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER forget_grants AFTER DELETE ON public.tables FOR EACH ROW EXECUTE FUNCTION public.forget_grants();


--
-- Name: external_locations external_locations_credential; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.external_locations
    ADD CONSTRAINT external_locations_credential FOREIGN KEY (credential_id) REFERENCES public.storage_credentials(id);


--
-- Name: grants grants_grantee_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_grantee_fkey FOREIGN KEY (grantee) REFERENCES public.grantees(name);


--
-- Name: hook_files hook_files_catalog_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hook_files
    ADD CONSTRAINT hook_files_catalog_id_fkey FOREIGN KEY (catalog_id) REFERENCES public.namespaces(id) ON DELETE CASCADE;


--
-- Name: log_readings log_readings_table_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_readings
    ADD CONSTRAINT log_readings_table_id_fkey FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;


--
-- Name: metrics_reports metrics_reports_table; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics_reports
    ADD CONSTRAINT metrics_reports_table FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;


--
-- Name: namespaces namespaces_parent; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.namespaces
    ADD CONSTRAINT namespaces_parent FOREIGN KEY (parent_id) REFERENCES public.namespaces(id);


--
-- Name: principals principals_name_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_name_fkey FOREIGN KEY (name) REFERENCES public.grantees(name);


--
-- Name: tables tables_schema; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_schema FOREIGN KEY (schema_id) REFERENCES public.namespaces(id) ON DELETE SET NULL;


--
-- Name: tokens tokens_principal_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_principal_fkey FOREIGN KEY (principal) REFERENCES public.principals(name);


--
-- PostgreSQL database dump complete
--


