package dev.sluice.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What PostgreSQL itself can do, measured by pgbench with prepared statements on 16 connections. */
record Floor(String database) {
    private static final Pattern RATE = Pattern.compile("tps = ([0-9.]+)");

    /** Plain storage keeps the 3 KB in the row, neither compressed nor moved out. */
    private static final String SET_UP = """
            drop table if exists bench_floor, bench_floor_log;
            create table bench_floor (id int primary key, version bigint not null, document text not null) with (fillfactor = 50);
            alter table bench_floor alter document set storage plain;
            insert into bench_floor select id, 0, repeat(md5(id::text), 96) from generate_series(0, 15) id;
            create table bench_floor_log (id int, version bigint, file text, primary key (id, version));
            """;

    private static final String READ = "select * from bench_floor where id = :client_id;";

    /** The document stays out of this one, as a data commit leaves the schema alone. */
    private static final String SET_UP_WRITE = SET_UP + "update bench_floor set document = '';";

    private static final String WRITE = """
            begin;
            update bench_floor set version = version + 1 where id = :client_id and version >= 0 returning version \\gset
            insert into bench_floor_log values (:client_id, :version, 'a commit file');
            commit;
            """;

    private static final String WRITE_AT_ONCE = """
            with changed as (update bench_floor set version = version + 1 where id = :client_id and version >= 0 returning id, version)
            insert into bench_floor_log select id, version, 'a commit file' from changed;
            """;

    double readsPerSecond(int seconds) throws IOException {
        return measure(SET_UP, READ, seconds);
    }

    double commitsPerSecond(int seconds) throws IOException {
        return measure(SET_UP_WRITE, WRITE, seconds);
    }

    /** The same work in one round trip, which is how Sluice sends it. */
    double singleStatementCommitsPerSecond(int seconds) throws IOException {
        return measure(SET_UP_WRITE, WRITE_AT_ONCE, seconds);
    }

    private double measure(String setUp, String script, int seconds) throws IOException {
        pgbench(setUp, "--transactions=1");
        String output = pgbench(script, "--protocol=prepared", "--client=16", "--jobs=2", "--time=" + seconds);
        pgbench("drop table bench_floor, bench_floor_log;", "--transactions=1");
        Matcher rate = RATE.matcher(output);
        if (!rate.find()) {
            throw new IOException("pgbench gave no rate:\n" + output);
        }
        return Double.parseDouble(rate.group(1));
    }

    private String pgbench(String script, String... options) throws IOException {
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
