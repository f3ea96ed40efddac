package dev.sluice.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Shows which changes to a type the compatibility check takes for breaks. */
class SignaturesTest {
    public interface Port {
        List<String> names();
    }

    public interface WithDefaultMethod extends Port {
        default void added() {}
    }

    public interface WithAbstractMethod extends Port {
        void added();
    }

    public interface WithOtherElements {
        List<Long> names();
    }

    public record Name(String catalog, String schema) {}

    public record Reordered(String schema, String catalog) {}

    @Test
    void aNewMethodBreaksImplementersOnlyIfItIsAbstract() {
        assertThat(breaks(Port.class, WithDefaultMethod.class)).isEmpty();
        assertThat(breaks(Port.class, WithAbstractMethod.class)).containsExactly("now requires added()");
        assertThat(breaks(WithDefaultMethod.class, WithAbstractMethod.class)).containsExactly("now requires added()");
    }

    @Test
    void aRemovedOrChangedMethodBreaksCallers() {
        assertThat(breaks(WithDefaultMethod.class, Port.class)).contains("lost void added()");
        assertThat(breaks(Port.class, WithOtherElements.class)).containsExactly("lost List<String> names()");
    }

    @Test
    void reorderedComponentsBreakCallers() {
        assertThat(breaks(Name.class, Reordered.class)).containsExactly("lost public record(catalog, schema)");
    }

    private static List<String> breaks(Class<?> released, Class<?> later) {
        return Signatures.of(released).breaksIn(Signatures.of(later));
    }
}
