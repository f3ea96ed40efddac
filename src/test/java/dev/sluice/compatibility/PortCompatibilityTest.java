package dev.sluice.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Code written against the ports of a release must still compile and link. */
class PortCompatibilityTest {
    private static final Path RELEASE = Path.of("src/test/resources/compatibility/ports-0.1.0.txt");

    @Test
    void theReleasedTypesAreIntact() throws IOException {
        Map<String, Signatures> released = read(RELEASE);
        List<String> breaks = released.entrySet().stream()
                .flatMap(type -> type.getValue().breaksIn(Signatures.of(RecordSignatures.load(type.getKey()))).stream()
                        .map(change -> type.getKey() + " " + change))
                .toList();

        assertThat(released.keySet())
                .containsAll(RecordSignatures.ROOTS.stream().map(Class::getName).toList());
        assertThat(breaks).isEmpty();
    }

    private static Map<String, Signatures> read(Path file) throws IOException {
        Map<String, Signatures> types = new LinkedHashMap<>();
        Signatures current = null;
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith(" ")) {
                current.facts().add(line.strip());
            } else {
                current = new Signatures(new TreeSet<>());
                types.put(line, current);
            }
        }
        return types;
    }
}
