package dev.sluice.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What PostgreSQL itself can do, measured by pgbench with prepared statements on 16 connections. */
enum Floor {
    READ("repeat(md5(id::text), 96)", "select * from bench_floor where id = :client_id;"),

    /** The document stays out of the writes, as a data commit leaves the schema alone. */
    WRITE("''", """
            begin;
            update bench_floor set version = version + 1 where id = :client_id and version >= 0 returning version \\gset
            insert into bench_floor_log values (:client_id, :version, 'a commit file');
            commit;
            """),

    /** The same work in one round trip, which is how Sluice sends it. */
    WRITE_AT_ONCE("''", """
            with changed as (update bench_floor set version = version + 1 where id = :client_id and version >= 0 returning id, version)
            insert into bench_floor_log select id, version, 'a commit file' from changed;
            """);

    static final int CONNECTIONS = 16;

    private static final Pattern RATE = Pattern.compile("tps = ([0-9.]+)");

    /** Plain storage keeps 3 KB in the row, neither compressed nor moved out. */
    private static final String SET_UP = """
            drop table if exists bench_floor, bench_floor_log;
            create table bench_floor (id int primary key, version bigint not null, document text not null) with (fillfactor = 50);
            alter table bench_floor alter document set storage plain;
            insert into bench_floor select id, 0, %s from generate_series(0, 15) id;
            create table bench_floor_log (id int, version bigint, file text, primary key (id, version));
            """;

    private final String document;
    private final String script;

    Floor(String document, String script) {
        this.document = document;
        this.script = script;
    }

    double perSecond(String database, int seconds) throws IOException {
        pgbench(database, SET_UP.formatted(document), "--transactions=1");
        String output = pgbench(
                database, script, "--protocol=prepared", "--client=" + CONNECTIONS, "--jobs=2", "--time=" + seconds);
        pgbench(database, "drop table bench_floor, bench_floor_log;", "--transactions=1");
        Matcher rate = RATE.matcher(output);
        if (!rate.find()) {
            throw new IOException("pgbench gave no rate:\n" + output);
        }
        return Double.parseDouble(rate.group(1));
    }

    private static String pgbench(String database, String script, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of("pgbench", "--no-vacuum", "--file=-"));
        command.addAll(List.of(options));
        command.add(database);
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new IOException("The floor needs PostgreSQL's pgbench on the PATH.", e);
        }
        try (OutputStream input = process.getOutputStream()) {
            input.write(script.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("pgbench failed:\n" + output);
        }
        return output;
    }
}
