package dev.sluice.storage.gcs;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpBackOffIOExceptionHandler;
import com.google.api.client.http.HttpBackOffUnsuccessfulResponseHandler;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.client.util.BackOff;
import com.google.api.client.util.ExponentialBackOff;
import com.google.api.client.util.escape.CharEscapers;
import dev.sluice.model.Json;
import dev.sluice.storage.Content;
import dev.sluice.storage.cloud.CloudStore;
import dev.sluice.storage.cloud.StoreFailures;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Sends requests about one bucket to the JSON API of Cloud Storage. Google's client library for it would add 50 MB.
 *
 * @param renewToken has the next request get a new token, because this one may have been revoked
 */
record JsonApi(ConfiguredGcs store, String bucket, Supplier<String> token, Runnable renewToken) {
    private static final int FIRST_PAUSE_MILLIS = 100;

    static JsonNode json(HttpResponse reply) throws IOException {
        try (InputStream body = reply.getContent()) {
            return Json.MAPPER.readTree(body.readAllBytes());
        }
    }

    HttpResponse get(String key, Map<String, String> query, long offset) throws IOException {
        HttpRequest request = request("GET", objects() + "/" + escaped(key), query);
        request.getHeaders().setRange(offset == 0 ? null : "bytes=" + offset + "-");
        return send(request);
    }

    JsonNode list(Map<String, String> query) throws IOException {
        return json(send(request("GET", objects(), query)));
    }

    void delete(String key) throws IOException {
        send(request("DELETE", objects() + "/" + escaped(key), Map.of())).ignore();
    }

    /** One request, which Google applies whole or not at all. */
    void upload(Map<String, String> query, Content content) throws IOException {
        try (Upload upload = new Upload(content)) {
            send(request("POST", "/upload" + objects(), query)
                            .setInterceptor(upload)
                            .setContent(upload)
                            .setWriteTimeout(
                                    Math.toIntExact(store.timeoutFor(content).toMillis())))
                    .ignore();
        }
    }

    private HttpResponse send(HttpRequest request) throws IOException {
        try {
            return request.execute();
        } catch (HttpResponseException e) {
            if (e.getStatusCode() == HttpStatusCodes.STATUS_CODE_UNAUTHORIZED) {
                renewToken.run();
            }
            throw e;
        }
    }

    private HttpRequest request(String method, String path, Map<String, String> query) throws IOException {
        String parameters = query.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + escaped(parameter.getValue()))
                .collect(Collectors.joining("&", "?", ""));
        int timeout = Math.toIntExact(store.settings().timeout().toMillis());
        HttpRequest request = store.tokens()
                .transport()
                .createRequestFactory()
                .buildRequest(method, new GenericUrl(store.endpoint() + path + parameters, true), null)
                .setConnectTimeout(timeout)
                .setReadTimeout(timeout)
                .setFollowRedirects(false)
                .setLoggingEnabled(false)
                .setNumberOfRetries(CloudStore.ATTEMPTS - 1)
                .setIOExceptionHandler(new HttpBackOffIOExceptionHandler(pauses()))
                .setUnsuccessfulResponseHandler(new HttpBackOffUnsuccessfulResponseHandler(pauses())
                        .setBackOffRequired(reply -> StoreFailures.isTransient(reply.getStatusCode())));
        request.getHeaders().setAuthorization("Bearer " + token.get());
        return request;
    }

    private String objects() {
        return "/storage/v1/b/" + bucket + "/o";
    }

    private static String escaped(String text) {
        return CharEscapers.escapeUriConformant(text);
    }

    private static BackOff pauses() {
        return new ExponentialBackOff.Builder()
                .setInitialIntervalMillis(FIRST_PAUSE_MILLIS)
                .build();
    }
}
