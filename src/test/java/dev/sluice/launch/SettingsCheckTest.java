package dev.sluice.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.export.ExportSettings;
import dev.sluice.identity.AuthSettings;
import dev.sluice.retention.RetentionSettings;
import dev.sluice.storage.s3.S3Settings;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.DotEnvConfigSourceProvider;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A settings file gives the same result as a clean one, or a refusal that names the setting. */
class SettingsCheckTest {
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    private Path folder;

    private Path dotEnv;
    private Path properties;

    @BeforeEach
    void placeFiles() throws IOException {
        dotEnv = folder.resolve(".env");
        properties = Files.createDirectory(folder.resolve("config")).resolve("application.properties");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            export SLUICE_DROP_RETENTION=P30D                | SLUICE_DROP_RETENTION
            export SLUICE_STORES_LAKE_URL=s3://lake          | SLUICE_STORES_LAKE_URL
            export QUARKUS_LOG_CONSOLE_JSON_ENABLED=true     | QUARKUS_LOG_CONSOLE_JSON_ENABLED
            \uFEFFSLUICE_AUTH_ENABLED=true                   | SLUICE_AUTH_ENABLED
            declare -x SLUICE_AUTH_ENABLED="true"            | SLUICE_AUTH_ENABLED
            $env:SLUICE_AUTH_ENABLED="true"                  | SLUICE_AUTH_ENABLED
            ENV SLUICE_AUTH_ENABLED true                     | SLUICE_AUTH_ENABLED
            -Dsluice.auth.enabled=true                       | sluice.auth.enabled
            OTHER=1 SLUICE_AUTH_ENABLED=true                 | SLUICE_AUTH_ENABLED
            `SLUICE_AUTH_ENABLED=false\nexport SLUICE_AUTH_ENABLED=true` | SLUICE_AUTH_ENABLED
            SLUICE_DROP_RETENTION=-P1D                       | SLUICE_DROP_RETENTION
            SLUICE_AUTH_ADMIN_TOKEN="s3cret"                 | SLUICE_AUTH_ADMIN_TOKEN
            SLUICE_STORES_LAKE_SECRET_ACCESS_KEY='s3cret'    | SLUICE_STORES_LAKE_SECRET_ACCESS_KEY
            SLUICE_HOOK_TOKEN=s3cret # for the scheduler     | SLUICE_HOOK_TOKEN
            SLUICE_DATA_DIR=/srv/sluice # the big disk       | SLUICE_DATA_DIR
            SLUICE_AUTH_ALLOWED_HOSTS="a,b"                  | SLUICE_AUTH_ALLOWED_HOSTS
            SLUICE_EXPORTS_ROOTS=/a,relative                 | SLUICE_EXPORTS_ROOTS
            SLUICE_STORAGE_ROOT=${NO_SUCH_LAKE}/tables       | SLUICE_STORAGE_ROOT
            QUARKUS_LOG_HANDLER_FILE_AUDIT_PATH="/log/audit" | QUARKUS_LOG_HANDLER_FILE_AUDIT_PATH
            """)
    void aMisreadLineOfDotEnvStopsTheStart(String line, String name) throws IOException {
        Files.writeString(dotEnv, line + "\nexport OTHER=1\n");

        assertRefused(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            \uFEFFsluice.drop-retention=P30D        | sluice.drop-retention
            \uFEFFsluice.auth.enabled: true         | sluice.auth.enabled
            \uFEFF%prod.sluice.auth.enabled=true    | sluice.auth.enabled
            `sluice.storage-root=/lake `            | sluice.storage-root
            `sluice.data-dir=/srv/sluice\u00A0`     | sluice.data-dir
            `other=C:\\\nsluice.auth.enabled=true`  | sluice.auth.enabled
            SLUICE_AUTH_ENABLED=true                | sluice.auth.enabled
            sluice.drop_retention=P30D              | sluice.drop-retention
            QUARKUS_LOG_LEVEL=DEBUG                 | QUARKUS_LOG_LEVEL
            """)
    void aMisreadLineOfPropertiesStopsTheStart(String line, String name) throws IOException {
        Files.writeString(properties, line + "\n");

        assertRefused(name);
    }

    @Test
    void anotherEncodingMattersOnlyWhereItChangesASetting() throws IOException {
        Files.writeString(dotEnv, "# für alle\nSLUICE_DATA_DIR=/srv/sluice\n", ISO_8859_1);
        assertThat(checked().getValue("sluice.data-dir", String.class)).isEqualTo("/srv/sluice");

        Files.writeString(dotEnv, "SLUICE_DATA_DIR=/srv/für\n", ISO_8859_1);
        assertRefused("SLUICE_DATA_DIR");
        Files.writeString(dotEnv, "SLUICE_DATA_DIR=/srv/sluice\n", UTF_16);
        assertRefused("SLUICE_DATA_DIR");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF# SLUICE_DROP_RETENTION=P1D",
                "export SLUICE_MISSPELT=\"1\" # unknown",
                "OTHER=1 # SLUICE_DROP_RETENTION=P1D",
                "%dev.sluice.drop-retention=P1D",
                "OTHER=${SLUICE_DATA_DIR:/srv} $SLUICE_DATA_DIR https://sluice.data-dir:8080",
                "export PATH=\"/bin\"",
                "SLUICE_DROP_RETENTION = 30d ",
                "SLUICE_EXPORTS_ROOTS=/a, /b c ",
                "SLUICE_AUTH_ADMIN_TOKEN=#a'b\"c#d",
                "SLUICE_STORAGE_ROOT=",
                "SLUICE_STORAGE_ROOT=${NO_SUCH_LAKE:/lake}",
                "SLUICE_HOOK_TOKEN=${literal}"
            })
    void whatIsReadRightlyOrIsUnknownPasses(String line) throws IOException {
        Files.writeString(dotEnv, line + "\r\nSLUICE_AUTH_ENABLED=true\r\n");

        assertThat(checked().getValue("sluice.auth.enabled", Boolean.class)).isTrue();
    }

    @Test
    void aFileThatAShellHasReadIsNotMisread() throws IOException {
        Files.writeString(dotEnv, "export SLUICE_DROP_RETENTION=P30D\nSLUICE_HOOK_KEY=\"a #b\"\n");
        environment.putAll(Map.of("SLUICE_DROP_RETENTION", "P30D", "SLUICE_HOOK_KEY", "a #b"));

        assertThat(checked().getValue("sluice.drop-retention", String.class)).isEqualTo("P30D");
    }

    @ParameterizedTest
    @CsvSource({
        "true, true",
        "'TRUE ', true",
        "on, true",
        "1, true",
        "yes, true",
        "False, false",
        "off, false",
        "0, false"
    })
    void aBooleanKeepsItsUsualSpellings(String written, boolean meant) {
        environment.put("SLUICE_AUTH_ENABLED", written);

        assertThat(checked().getValue("sluice.auth.enabled", boolean.class)).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"true\"", "'true'", "true # keep this on", "ture", "enabled"})
    void noOtherWordIsTakenForFalse(String written) {
        environment.put("SLUICE_AUTH_ENABLED", written);

        assertThatThrownBy(() -> checked().getValue("sluice.auth.enabled", boolean.class))
                .hasMessageContainingAll("sluice.auth.enabled", "true or false");
    }

    private void assertRefused(String name) {
        assertThatThrownBy(this::checked)
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(name)
                .hasMessageNotContaining("s3cret");
    }

    private SmallRyeConfig checked() {
        ClassLoader loader = getClass().getClassLoader();
        SmallRyeConfig config = new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .addDiscoveredConverters()
                .withSources(new EnvConfigSource(environment, EnvConfigSource.ORDINAL))
                .withSources(
                        DotEnvConfigSourceProvider.dotEnvSources(dotEnv.toUri().toString(), loader))
                .withSources(PropertiesConfigSourceLoader.inFileSystem(
                        properties.toUri().toString(), SettingsFile.PROPERTIES, loader))
                .build();
        MappedSettings.checkOf(Stream.of(
                        AuthSettings.class,
                        CatalogSettings.class,
                        RetentionSettings.class,
                        ExportSettings.class,
                        S3Settings.class))
                .run(config, folder);
        return config;
    }
}
