package dev.sluice.hooks;

import dev.sluice.hooks.file.HookProperties;
import dev.sluice.hooks.http.Call;
import dev.sluice.hooks.http.Outbound;
import dev.sluice.hooks.http.Reply;
import dev.sluice.hooks.library.Hmac;
import dev.sluice.hooks.library.UrlModule;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import jakarta.inject.Singleton;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

@Singleton
record Webhooks(Outbound outbound) {
    RunStatus run(Step step, HookProperties.Webhook webhook) {
        String body = Json.write(EventView.forWebhook(step.invocation(), step.hook()));
        Call call = call(step, webhook, body);
        if (step.invocation().mode() == HookInvocation.Mode.DRY) {
            outbound.requireAllowed(call.url());
            step.print("Not sent: " + call + "\n" + body + "\n");
            return RunStatus.SKIPPED;
        }
        Reply reply = outbound.send(call, Deadline.after(step.timeout()));
        step.print(call + " answered " + reply + "\n");
        if (!reply.isSuccess()) {
            throw CatalogException.invalid("the webhook answered " + reply);
        }
        return RunStatus.COMPLETED;
    }

    private static Call call(Step step, HookProperties.Webhook webhook, String body) {
        Secrets secrets = step.secrets();
        String query = webhook.query().entrySet().stream()
                .flatMap(parameter -> parameter.getValue().stream()
                        .map(value ->
                                UrlModule.escape(parameter.getKey()) + "=" + UrlModule.escape(secrets.fill(value))))
                .collect(Collectors.joining("&"));
        URI url = query.isEmpty()
                ? webhook.url()
                : URI.create(webhook.url() + (webhook.url().getRawQuery() == null ? "?" : "&") + query);
        Call call = Call.post(url, body);
        for (Map.Entry<String, List<String>> header : webhook.headers().entrySet()) {
            call = call.with(
                    header.getKey(),
                    header.getValue().stream()
                            .map(value -> secrets.fill(value).strip())
                            .toList());
        }
        List<String> signature = webhook.secret().stream()
                .map(secret -> Hmac.SHA256.sign(
                        body.getBytes(StandardCharsets.UTF_8),
                        secrets.hide(secrets.fill(secret)).getBytes(StandardCharsets.UTF_8)))
                .map(mac -> "sha256=" + HexFormat.of().formatHex(mac))
                .toList();
        return call.with("Idempotency-Key", step.invocation().idempotencyKey(step.hook()))
                .with("Sluice-Signature", signature);
    }
}
