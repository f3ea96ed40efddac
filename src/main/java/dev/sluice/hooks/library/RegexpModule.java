package dev.sluice.hooks.library;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.hooks.lua.HookContext;
import dev.sluice.hooks.lua.LuaArguments;
import dev.sluice.hooks.lua.LuaFunction;
import dev.sluice.hooks.lua.LuaModule;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/** RE2, whose time is linear in the text. It runs in the server, so the size of a pattern and of a result is bounded too. */
@Singleton
final class RegexpModule implements LuaModule {
    private static final int MAX_PATTERN_LENGTH = 4096;
    private static final int MAX_PROGRAM_SIZE = 20_000;
    private static final int MAX_GROUPS = 100;
    private static final int MAX_RESULT_BYTES = 8 << 20;
    private static final int STRING_OVERHEAD_BYTES = 48;
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]\\\\])*\\]|\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}|.");

    @Override
    public List<String> names() {
        return List.of("regexp");
    }

    @Override
    public boolean waits() {
        return false;
    }

    @Override
    public Map<String, LuaFunction> open(HookContext context) {
        Deadline deadline = context.deadline();
        return Map.of(
                "match",
                        arguments -> matcher(arguments.text(1), arguments.text(2), deadline)
                                .find(),
                "quote_meta", arguments -> Pattern.quote(arguments.text(1)),
                "compile", arguments -> compiled(arguments.text(1), deadline));
    }

    /** The functions hold the pattern's text only, since a script can make thousands of them. */
    private static Map<String, LuaFunction> compiled(String pattern, Deadline deadline) {
        compile(pattern);
        BiFunction<LuaArguments, Long, List<List<String>>> find =
                (arguments, limit) -> matches(matcher(pattern, arguments.text(1), deadline), limit);
        return Map.of(
                "find",
                        arguments -> find.apply(arguments, 1L).stream()
                                .map(groups -> groups.get(0))
                                .findFirst()
                                .orElse(""),
                "find_submatch",
                        arguments ->
                                find.apply(arguments, 1L).stream().findFirst().orElse(List.of()),
                "find_all",
                        arguments -> find.apply(arguments, arguments.integer(2, -1)).stream()
                                .map(groups -> groups.get(0))
                                .toList(),
                "find_all_submatch", arguments -> find.apply(arguments, arguments.integer(2, -1)));
    }

    private static List<List<String>> matches(Matcher matcher, long limit) {
        List<List<String>> matches = new ArrayList<>();
        long size = 0;
        int previousEnd = -1;
        while (matches.size() != limit && matcher.find()) {
            // As in Go, an empty match that touches the one before it does not count.
            if (matcher.end() == previousEnd) {
                continue;
            }
            previousEnd = matcher.end();
            List<String> groups = new ArrayList<>();
            for (int index = 0; index <= matcher.groupCount(); index++) {
                String group = Objects.requireNonNullElse(matcher.group(index), "");
                size += group.length() + STRING_OVERHEAD_BYTES;
                if (size > MAX_RESULT_BYTES) {
                    throw CatalogException.invalid("the matches are over the limit of 8 MiB");
                }
                groups.add(group);
            }
            matches.add(groups);
        }
        return matches;
    }

    private static Matcher matcher(String pattern, String text, Deadline deadline) {
        return compile(pattern).matcher(new Timed(text, deadline));
    }

    private static Pattern compile(String pattern) {
        try {
            if (pattern.length() <= MAX_PATTERN_LENGTH && (pattern.indexOf('{') < 0 || expandsWithinLimit(pattern))) {
                Pattern compiled = Pattern.compile(pattern);
                if (compiled.groupCount() <= MAX_GROUPS) {
                    return compiled;
                }
            }
        } catch (PatternSyntaxException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "the pattern " + Text.quote(pattern) + " is not valid: " + e.getDescription(), e);
        }
        throw CatalogException.invalid("the pattern " + Text.quote(pattern) + " is too large, or repeats too much");
    }

    /** The compiler writes counted repeats out, so nested ones multiply. */
    private static boolean expandsWithinLimit(String pattern) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = 0;
        long last = 0;
        Matcher token = TOKEN.matcher(pattern);
        while (token.find() && size <= MAX_PROGRAM_SIZE) {
            String text = token.group();
            if (token.group(1) != null) {
                String upper = token.group(2);
                long times = Math.max(1, Long.parseLong(upper == null || upper.isEmpty() ? token.group(1) : upper));
                size += last * (times - 1);
                last *= times;
            } else if (text.equals("(")) {
                groupStarts.push(size);
            } else if (text.equals(")") && !groupStarts.isEmpty()) {
                last = ++size - groupStarts.pop();
            } else {
                size++;
                last = "*+?".contains(text) ? last + 1 : 1;
            }
        }
        return size <= MAX_PROGRAM_SIZE;
    }

    /** Aborts a search at the deadline, since RE2 has no timeout. */
    private record Timed(String text, Deadline deadline) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (index % 256 == 0 && deadline.hasPassed()) {
                throw CatalogException.invalid("the search " + deadline.overrun());
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
