package dev.sluice.console.page;

import io.quarkus.qute.Engine;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.qute.TemplateLocator.TemplateLocation;
import io.quarkus.qute.UserTagSectionHelper;
import io.quarkus.qute.ValueResolvers;
import io.quarkus.qute.Variant;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Renders the Qute templates in {@code console/}. Every value is escaped, and no template has a way round that. */
@ApplicationScoped
public class Templates {
    private static final List<String> TAGS =
            List.of("branch", "code", "empty", "events", "pager", "properties", "scroll", "state", "time");
    private static final Variant HTML = Variant.forContentType(Variant.TEXT_HTML);

    private final Engine engine;
    private final String version;

    Templates(@ConfigProperty(name = "quarkus.application.version") String version) {
        EngineBuilder builder = Engine.builder()
                .addDefaultSectionHelpers()
                .addValueResolvers(
                        ValueResolvers.mapResolver(),
                        ValueResolvers.mapperResolver(),
                        ValueResolvers.mapEntryResolver(),
                        ValueResolvers.collectionResolver(),
                        ValueResolvers.listResolver(),
                        ValueResolvers.thisResolver(),
                        ValueResolvers.orResolver(),
                        new ReflectionValueResolver())
                .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
                .addLocator(Templates::locate)
                .useAsyncTimeout(false);
        Formats.resolvers().forEach(builder::addValueResolver);
        TAGS.forEach(tag -> builder.addSectionHelper(new UserTagSectionHelper.Factory(tag, "tags/" + tag)));
        this.engine = builder.build();
        this.version = version;
    }

    public String render(String template, Map<String, @Nullable Object> data) {
        TemplateInstance page = engine.getTemplate(template).data("version", version);
        data.forEach(page::data);
        return page.render();
    }

    private static Optional<TemplateLocation> locate(String name) {
        return Optional.ofNullable(Templates.class.getResourceAsStream("/console/" + name + ".html"))
                .map(source -> new TemplateLocation() {
                    @Override
                    public Reader read() {
                        return new InputStreamReader(source, StandardCharsets.UTF_8);
                    }

                    @Override
                    public Optional<Variant> getVariant() {
                        return Optional.of(HTML);
                    }
                });
    }
}
