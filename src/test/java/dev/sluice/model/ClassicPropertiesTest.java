package dev.sluice.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ClassicPropertiesTest {
    private static final Protocol KNOWN =
            new Protocol(3, 7, Set.of("deletionVectors"), Set.of("deletionVectors", "appendOnly"));

    @Test
    void propertiesNeverEraseTheProtocol() {
        assertThat(protocol(KNOWN, Map.of("team", "web"))).isEqualTo(KNOWN);
        assertThat(protocol(KNOWN, Map.of("delta.minReaderVersion", "1", "delta.minWriterVersion", "2")))
                .isEqualTo(KNOWN);
        assertThat(protocol(
                        KNOWN,
                        Map.of("delta.feature.variantType", "supported", "delta.feature.clustering", "supported")))
                .isEqualTo(new Protocol(
                        3,
                        7,
                        Set.of("deletionVectors", "variantType"),
                        Set.of("deletionVectors", "appendOnly", "variantType", "clustering")));
    }

    @Test
    void aNewTableGetsTheLeastProtocolThatFits() {
        assertThat(protocol(null, Map.of())).isNull();
        assertThat(protocol(null, Map.of("delta.minReaderVersion", "2", "delta.minWriterVersion", "5")))
                .isEqualTo(new Protocol(2, 5, Set.of(), Set.of()));
        assertThat(protocol(null, Map.of("delta.feature.appendOnly", "supported")))
                .isEqualTo(new Protocol(1, 7, Set.of(), Set.of("appendOnly")));
        assertThat(protocol(null, Map.of("delta.minReaderVersion", "2", "delta.feature.columnMapping", "supported")))
                .isEqualTo(new Protocol(2, 7, Set.of(), Set.of("columnMapping")));
    }

    @Test
    void sparksClusteringKeyIsAnOrdinaryPropertyOfAnUnclusteredTable() {
        ClassicProperties properties = new ClassicProperties(Map.of("clusteringColumns", "none yet"));

        assertThat(properties.ordinary()).isEqualTo(properties.all());
        assertThat(properties.domains()).isEmpty();
    }

    private static Protocol protocol(Protocol known, Map<String, String> properties) {
        return new ClassicProperties(properties).protocolOver(known);
    }
}
