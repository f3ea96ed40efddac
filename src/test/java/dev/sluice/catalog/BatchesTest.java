package dev.sluice.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Decision;
import dev.sluice.access.Gate;
import dev.sluice.access.NamespaceAction.ReadNamespace;
import dev.sluice.access.Scope;
import dev.sluice.access.Target.CatalogName;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final Decision DENY = new Decision.Deny("Hidden.");

    private final List<Integer> askedAtOnce = new ArrayList<>();

    @Test
    void theAuthorizerIsAskedOnceForEachBatchThatIsRead() {
        Iterator<Integer> listing = listing(250, question -> Stream.of(Decision.ALLOW));

        assertThat(listing.next()).isZero();
        assertThat(askedAtOnce).containsExactly(100);
        assertThat(listing).toIterable().hasSize(249);
        assertThat(askedAtOnce).containsExactly(100, 100, 50);
    }

    @Test
    void aBatchThatIsAllHiddenDoesNotEndTheListing() {
        Iterator<Integer> listing = listing(
                300,
                question ->
                        Stream.of(question.action().target().toString().matches("7|2[05]0") ? Decision.ALLOW : DENY));

        assertThat(listing).toIterable().containsExactly(7, 200, 250);
    }

    @Test
    void aWrongNumberOfDecisionsFailsTheListing() {
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        listing(3, question -> Stream.of(Decision.ALLOW, DENY)).hasNext());
    }

    /** The numbers below {@code size}, each as a catalog's name, behind an authorizer that answers only in batches. */
    private Iterator<Integer> listing(int size, Function<Question, Stream<Decision>> answers) {
        Authorizer authorizer = new Authorizer() {
            @Override
            public Decision decide(Action action, Scope scope) {
                throw new AssertionError("Asked about one entry alone");
            }

            @Override
            public List<Decision> decideAll(List<Question> questions) {
                askedAtOnce.add(questions.size());
                return questions.stream().flatMap(answers).toList();
            }
        };
        Batches.Fetch<Integer> numbers = last -> IntStream.range(last == null ? 0 : last + 1, size)
                .limit(Batches.SIZE)
                .boxed()
                .toList();
        return Batches.visible(
                        new Gate(null, authorizer, null),
                        numbers,
                        number -> new Question(new ReadNamespace(new CatalogName(number.toString())), null))
                .iterator();
    }
}
