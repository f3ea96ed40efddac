package dev.sluice.hooks.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hooks.TestHooks;
import dev.sluice.model.CatalogException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionFileTest {
    private static final String CLEAN = """
            name: Grüße 😀
            "on":
              pre-commit: {}
            hooks:
              - id: check
                type: lua
                properties:
                  timeout: 1m30s
                  args: {word: "no", token: "{{ ENV.SLUICE_HOOK_A }}"}
                  script: |
                    print("é")
                    return
            """;

    @Test
    void aFileMeansTheSameHoweverItWasSaved() throws IOException {
        String expected = meaning(CLEAN, StandardCharsets.UTF_8);
        assertThat(expected).contains("PT1M30S", "print(\"é\")\nreturn\n", "\"word\":\"no\"", "SLUICE_HOOK_A");

        for (String variant : List.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                "\uFEFF" + CLEAN,
                "---\n# note\n" + CLEAN + "...\n",
                "# " + "😀".repeat(3000) + "\n# x" + "😀".repeat(3000) + "\n" + CLEAN,
                CLEAN.replace("\"on\"", "on"),
                CLEAN.replace(" {}", ""),
                CLEAN.replace("{}", "{schemas: [], tables: }"),
                CLEAN.replace("\n  pre-commit: {}", " [pre-commit]"),
                CLEAN.replace("\"no\"", "no"),
                CLEAN.replace("1m30s", "PT90S # long"),
                CLEAN.replace("\"{{", "{{").replace("}}\"", "}} "),
                CLEAN.replace("type: lua", "<<: {type: lua, id: other}"),
                """
                {
                \t"on": {"pre-commit": null},
                \t"hooks": [{"id": "check", "type": "lua", "properties": {"timeout": "1.5m", "script": "print(\\"\\u00e9\\")\\nreturn\\n",
                \t\t"args": {"word": "no", "token": "{{ ENV.SLUICE_HOOK_A }}"}}}]
                }
                """)) {
            assertThat(meaning(variant, StandardCharsets.UTF_8)).as(variant).isEqualTo(expected);
        }
        assertThat(meaning("\uFEFF" + CLEAN, StandardCharsets.UTF_16LE)).isEqualTo(expected);
        assertThatThrownBy(() -> meaning("\n" + CLEAN, StandardCharsets.ISO_8859_1))
                .hasMessageStartingWith("Line 2: the file is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            name: => nome: => Line 1: 'nome' is not a known key
            pre-commit: {} => pre-merge: => Line 3: 'pre-merge' is not an event
            pre-commit: {} => `` => Line 2: 'on' must name at least one event
            {} => {table: a} => Line 3: 'table' is not a known key
            {} => {tables: ['[a-']} => Line 3: an entry of 'tables' has the glob '[a-', which is not valid
            {} => {tables: sales.orders} => which no name can match
            {} => {tables: 'a,b'} => no alternatives
            {} => {tables: 'x_{a,b}'} => no alternatives
            {} => {tables: '!tmp*'} => no negation
            type: lua => type: python => Line 6: 'type' must be lua, webhook or airflow
            type: lua => type: webhook => Line 9: 'args' is not a known key
            type: lua => id: again => Line 6: 'id' appears twice
            id: check => if: maybe => Line 5: 'id' is required
            1m30s => 90 => Line 8: 'timeout' must be a duration
            1m30s => 0s => Line 8: 'timeout' must be a duration
            timeout: 1m30s => script_path: a.lua => Line 7: 'properties' of a Lua hook must have either script or script_path
            SLUICE_HOOK_A => HOME => Line 9: 'token' reads 'HOME'
            ENV. => env. => Line 9: 'token' seems to name a variable
            {{ ENV.SLUICE_HOOK_A }} => {{ SLUICE_HOOK_A }} => seems to name a variable
            {{ ENV.SLUICE_HOOK_A }} => $SLUICE_HOOK_A => seems to name a variable
            type: lua => type: [lua => this is not valid YAML
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> ActionFile.parse(CLEAN.replace(right, wrong)))
                .isInstanceOf(CatalogException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            url: 'ftp://a.test' => must start with http
            url: 'https://user:word@a.test' => no user name
            url: 'https://a.test/{{ ENV.SLUICE_HOOK_A }}' => cannot hold a variable
            url: 'https://a.test', headers: {Host: b.test} => the header 'Host'
            url: 'https://a.test', headers: {A: "b\\r\\nC: d"} => the header 'A'
            """)
    void aWebhookIsChecked(String properties, String message) {
        assertThatThrownBy(() -> ActionFile.parse(
                        "on: pre-commit\nhooks: [{id: a, type: webhook, properties: {" + properties + "}}]"))
                .hasMessageStartingWith("Line 2")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "ord*, ORDERS, true",
        "ord*, words, false",
        "É?, éa, true",
        "t[0-4], t5, false",
        "t[!0-4], t5, true",
        "a+, aa, false",
        "a\\*, a*, true",
        "a\\*, ab, false",
        "\\!a[|], !a|, true"
    })
    void globsMatchWholeNamesInAnyCase(String glob, String name, boolean matches) {
        Trigger trigger = ActionFile.parse(CLEAN.replace("{}", "{tables: '" + glob + "'}"))
                .triggers()
                .get(0);

        assertThat(trigger.matches("any", name)).isEqualTo(matches);
    }

    @Test
    void aCommentCannotSwallowAFoldedScript() {
        for (String style : List.of(">", "")) {
            String folded = CLEAN.replace("script: |", "script: " + style);

            assertThat(ActionFile.parse(folded).hooks()).hasSize(1);
            assertThatThrownBy(() -> ActionFile.parse(folded.replace("print", "-- print")))
                    .hasMessageStartingWith("Line 10: 'script' is folded");
        }
        assertThat(ActionFile.parse("on: pre-commit\nhooks: [{id: a, type: lua, properties: {script: return -- yes}}]")
                        .hooks())
                .hasSize(1);
    }

    @Test
    void theGuideShowsEveryExampleAsItIs() throws IOException {
        String guide = Files.readString(Path.of("docs", "hook-examples.md"));
        try (Stream<Path> examples = Files.list(TestHooks.EXAMPLES)) {
            assertThat(examples)
                    .isNotEmpty()
                    .allSatisfy(example -> assertThat(guide).contains(Files.readString(example)));
        }
    }

    private static String meaning(String text, Charset charset) throws IOException {
        ActionFile file = ActionFile.parse(SourceText.read(new ByteArrayInputStream(text.getBytes(charset))));
        Hook hook = file.hooks().get(0);
        HookProperties.Lua lua = (HookProperties.Lua) hook.properties();
        return List.of(
                        file.triggers(),
                        hook.id(),
                        hook.condition(),
                        hook.timeout(),
                        hook.variables().keySet(),
                        lua.script(),
                        lua.args())
                .toString();
    }
}
