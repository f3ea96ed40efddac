package dev.sluice.testing;

import io.restassured.RestAssured;
import java.util.stream.Stream;

/** One scrape of a server's Prometheus metrics. */
public record Metrics(String text) {
    public static Metrics of(String serverUrl) {
        return new Metrics(RestAssured.given()
                .accept("text/plain")
                .get(serverUrl + "/q/metrics")
                .then()
                .statusCode(200)
                .extract()
                .asString());
    }

    /** The sum of the series of this name that have all the given labels, each written {@code name="value"}. */
    public double sum(String name, String... labels) {
        return text.lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Stream.of(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
