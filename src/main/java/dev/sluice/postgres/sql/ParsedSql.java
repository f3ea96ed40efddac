package dev.sluice.postgres.sql;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement as JDBC takes it, and the name that each of its question marks stands for. */
record ParsedSql(String text, List<String> names) {
    /** Quoted text and casts are matched too, so that their colons are passed over. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|::|:(\\w+(?:\\.\\w+)*)");

    /** This stays small, since no statement has a value in its text. */
    private static final Map<String, ParsedSql> PARSED = new ConcurrentHashMap<>();

    static ParsedSql of(String statement) {
        return PARSED.computeIfAbsent(statement, ParsedSql::parse);
    }

    private static ParsedSql parse(String statement) {
        Matcher tokens = TOKEN.matcher(statement);
        return new ParsedSql(
                tokens.replaceAll(token -> token.group(1) == null ? "$0" : "?"),
                tokens.reset()
                        .results()
                        .map(token -> token.group(1))
                        .filter(Objects::nonNull)
                        .toList());
    }
}
