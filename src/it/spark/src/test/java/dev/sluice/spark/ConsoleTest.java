package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Server;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark works with the tables and commits that the server makes for people, and the console shows what Spark wrote. */
class ConsoleTest {
    private static final Pattern ROW = Pattern.compile("<tr><td class=\"cell.*");
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(.*?)\" value=\"(.*?)\"");

    private final Api api = Server.shared().api();

    @ParameterizedTest
    @ValueSource(strings = {"standard", "portable", "iceberg"})
    void sparkWritesATableThatTheServerMadeAndThePreviewShowsItsRows(String profile)
            throws IOException, InterruptedException {
        String table = "unity.made_" + profile + ".orders";
        api.post(
                Api.CLASSIC + "/schemas",
                Map.of(
                        "catalog_name",
                        "unity",
                        "name",
                        "made_" + profile,
                        "properties",
                        Map.of("sluice.table-profile", profile)));
        api.post(Api.CLASSIC + "/tables", """
                {"catalog_name": "unity", "schema_name": "made_%s", "name": "orders", "table_type": "MANAGED", "data_source_format": "DELTA",
                 "columns": [{"name": "id", "type_text": "bigint"}, {"name": "code", "type_text": "varchar(3)"},
                             {"name": "day", "type_text": "date", "partition_index": 0}, {"name": "at", "type_text": "timestamp"},
                             {"name": "parts", "type_text": "map<string,array<decimal(4,1)>>"}, {"name": "raw", "type_text": "binary"}]}
                """.formatted(profile));

        sql("INSERT INTO " + table
                + " SELECT /*+ COALESCE(1) */ id, 'abc', DATE '2026-01-02', TIMESTAMP '1969-12-31 23:59:59.5Z',"
                + " map('a', array(1.5, null)), X'00ff' FROM range(200)");
        sql("DELETE FROM " + table + " WHERE id < 198");
        String hidden = HIDDEN.matcher(send(table, "/comment", null).body())
                .results()
                .map(field -> field.group(1) + "=" + URLEncoder.encode(field.group(2), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
        assertThat(send(table, "/comment", hidden + "&comment=From+the+console").statusCode())
                .isEqualTo(303);
        sql("UPDATE " + table + " SET code = null WHERE id = 199");

        assertThatThrownBy(() -> sql("INSERT INTO " + table + " (id, code) VALUES (1, 'abcd')"))
                .hasMessageContaining("length");
        assertThat(rows("SELECT id FROM " + table)).containsExactlyInAnyOrder("198", "199");
        assertThat(rows("DESCRIBE DETAIL " + table).get(0)).contains("From the console");
        assertThat(ROW.matcher(send(table, "/preview", null).body())
                        .results()
                        .map(row -> row.group().replaceAll("(<[^>]+>)+", "|")))
                .containsExactlyInAnyOrder(
                        "|198|abc|2026-01-02|1969-12-31T23:59:59.500Z|{a -&gt; [1.5, null]}|0x00ff|",
                        "|199|null|2026-01-02|1969-12-31T23:59:59.500Z|{a -&gt; [1.5, null]}|0x00ff|");
    }

    private HttpResponse<String> send(String table, String page, String form) throws IOException, InterruptedException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(api.url() + "/ui" + Api.tablePath(table) + page));
        if (form != null) {
            request.header("Origin", api.url())
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(form));
        }
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
