package dev.sluice.bench;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;

/** How long the console's largest pages take to arrive, for an ordinary user who has just signed in to a server that has just started. */
final class ConsoleCases {
    private static final int TABLES = 10_000;
    private static final int COLUMNS = 10_000;
    private static final int VERSIONS = 100_000;
    private static final int TRIES = 11;

    /** Copies of a table of 20 columns. Through the API they would take minutes. */
    private static final String SEED = """
            insert into tables (
                id, schema_id, status, name, name_key, owner, type, format, location, contract, columns, details, revision,
                metadata_counter, latest_version, latest_timestamp, published_version, created_by, created_at, updated_by, updated_at)
            select gen_random_uuid(), schema_id, status, 'copy' || i, 'copy' || i, owner, type, format, 'file:///seeded/' || i,
                   contract, columns, details, 1, 0, 0, 1, 0, 'admin', 0, 'admin', 0
            from (select * from tables limit 1) model, generate_series(1, %d) i;
            delete from search_queue;
            """.formatted(TABLES);

    private final HttpClient browser = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final URI url;
    private final Report report;

    private ConsoleCases(URI url, Report report) {
        this.url = url;
        this.report = report;
    }

    static void measure(Report report) throws IOException, SQLException {
        try (LocalSluice sluice = new LocalSluice()) {
            Subject subject = sluice.startWith("SLUICE_AUDIT_READS", "false").subject();
            BenchSchema schema = BenchSchema.create(subject);
            BenchTable busy = schema.tables(1, BenchSchema.TWENTY_COLUMNS).get(0);
            sluice.execute(SEED);
            BenchTable wide = schema.tables(1, BenchSchema.columns(COLUMNS)).get(0);
            Report.progress("Committing...");
            try (Wire writer = subject.asOwner()) {
                for (int version = 1; version < VERSIONS; version++) {
                    busy.commit(writer);
                }
            }
            sluice.execute("vacuum analyze");
            sluice.restart(subject);

            ConsoleCases console = new ConsoleCases(subject.url(), report);
            console.signIn(subject.user());
            String tables = "/ui/catalogs/" + schema.catalog() + "/schemas/s";
            console.open("The home page", "/ui", "Changed lately");
            console.open("A schema of 10,000 tables", tables, "copy1000");
            console.open("Its last page", tables + "?after=copy9950", "copy9999");
            console.open("A table of 10,000 columns", pageOf(wide), "column_499");
            console.open("Its last page", pageOf(wide) + "?after=9500", "column_9999");
            console.open("A history of 100,000 versions", pageOf(busy) + "/history", ">99999<");
            console.open("Its last page", pageOf(busy) + "/history?after=50", "column_19");
            report.note("Live objects then: " + sluice.liveMegabytes() + " MB.");
        }
    }

    private static String pageOf(BenchTable table) {
        return table.path().replace(Subject.DELTA, "/ui");
    }

    private void signIn(String token) throws IOException {
        send(
                HttpRequest.newBuilder(url.resolve("/ui/sign-in"))
                        .header("Origin", url.toString())
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("token=" + token)),
                "Sign out");
    }

    private void open(String name, String path, String expected) throws IOException {
        double[] millis = new double[TRIES];
        for (int attempt = 0; attempt < TRIES; attempt++) {
            long start = System.nanoTime();
            send(HttpRequest.newBuilder(url.resolve(path)), expected);
            millis[attempt] = (System.nanoTime() - start) / 1e6;
        }
        double first = millis[0];
        Arrays.sort(millis);
        report.note(String.format(
                Locale.ROOT,
                "%s: first %.0f ms, median %.0f ms, slowest %.0f ms.",
                name,
                first,
                millis[TRIES / 2],
                millis[TRIES - 1]));
    }

    private void send(HttpRequest.Builder request, String expected) throws IOException {
        HttpResponse<String> page = browser.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        if (page.statusCode() != 200 || !page.body().contains(expected)) {
            throw new IOException(
                    page.uri() + " answered " + page.statusCode() + ", and should have shown " + expected);
        }
    }
}
