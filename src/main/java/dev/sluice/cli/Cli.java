package dev.sluice.cli;

import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.commands.Browsing;
import dev.sluice.cli.commands.Changes;
import dev.sluice.cli.commands.Custody;
import dev.sluice.cli.commands.ExportCommands;
import dev.sluice.cli.commands.Granting;
import dev.sluice.cli.commands.HookCommands;
import dev.sluice.cli.commands.ImportCommands;
import dev.sluice.cli.commands.LocationCommands;
import dev.sluice.cli.commands.MaintenanceCommands;
import dev.sluice.cli.commands.PrincipalCommands;
import dev.sluice.cli.commands.Records;
import dev.sluice.cli.commands.StoreCommands;
import dev.sluice.cli.commands.TaskCommands;
import dev.sluice.cli.commands.TokenCommands;
import dev.sluice.cli.commands.UpgradeCommands;
import dev.sluice.cli.terminal.GlobalOptions;
import dev.sluice.cli.terminal.Printable;
import dev.sluice.cli.terminal.Session;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Times;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.lang.reflect.AnnotatedElement;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the arguments, runs one command, and turns its end into an exit code. */
@Command(
        name = "sluice",
        description = "Administers a Sluice server. Start one with: sluice serve",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n")
public final class Cli extends GlobalOptions {
    /** Each of their methods is a command. */
    private static final List<Class<?>> PLAIN =
            List.of(Browsing.class, Records.class, Changes.class, Granting.class, Custody.class, StoreCommands.class);

    /** Each is a command, whose methods are its subcommands. */
    private static final List<Class<?>> GROUPS = List.of(
            ImportCommands.class,
            PrincipalCommands.class,
            TokenCommands.class,
            LocationCommands.class,
            HookCommands.class,
            ExportCommands.class,
            MaintenanceCommands.class,
            TaskCommands.class,
            UpgradeCommands.class);

    /** Not for every command, since an export has a version of its own. */
    @Option(names = "--version", versionHelp = true, order = 95, description = "Shows the version of this program.")
    boolean version;

    private Cli() {}

    /** The launcher says which streams are terminals, which Java 17 cannot tell apart. */
    public static void main(String... args) {
        int code = run(
                new Terminal(
                        System.getenv(),
                        System.in,
                        writer(FileDescriptor.out),
                        writer(FileDescriptor.err),
                        Boolean.getBoolean("terminal.in"),
                        Boolean.getBoolean("terminal.err")),
                args);
        // Java would wait 300 ms for the HTTP client's thread, and before version 21 the client cannot be closed.
        Thread.currentThread().getThreadGroup().interrupt();
        System.exit(code);
    }

    public static int run(Terminal terminal, String... args) {
        Cli root = new Cli();
        Session session = new Session(root, terminal);
        int code = commandLine(root, session, args)
                .setOut(terminal.out())
                .setErr(terminal.err())
                // A principal's name may start with @.
                .setExpandAtFiles(false)
                .registerConverter(int.class, converter(Cli::count))
                .registerConverter(FullName.class, converter(FullName::parse))
                .registerConverter(Duration.class, converter(Times::duration))
                .registerConverter(Instant.class, converter(Times::instant))
                .setParameterExceptionHandler((mistake, given) -> misused(mistake, terminal.err()))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof Failure known)) {
                        throw failure;
                    }
                    session.out().note(known.getMessage());
                    return known.code().number();
                })
                .execute(args);
        terminal.err().flush();
        // A full disk must not pass for a whole listing.
        return terminal.out().checkError() && code == 0 ? ExitCode.REFUSED.number() : code;
    }

    @Command(
            name = "completion",
            description = "Prints the script for completion in bash and zsh. Load it with: source <(sluice completion)")
    static void completion(@Mixin Session session) {
        session.out().text(AutoComplete.bash("sluice", commandLine(new Cli(), session)));
    }

    /** Reading the annotations of every command takes longer than most commands do, so it reads only the one that is named first. */
    private static CommandLine commandLine(Cli root, Session session, String... args) {
        CommandLine.IFactory factory = new CommandLine.IFactory() {
            @Override
            public <K> K create(Class<K> type) throws Exception {
                return type == Session.class
                        ? type.cast(session)
                        : CommandLine.defaultFactory().create(type);
            }
        };
        Map<String, AnnotatedElement> commands = new LinkedHashMap<>();
        Stream.<AnnotatedElement>concat(
                        PLAIN.stream().flatMap(type -> CommandLine.getCommandMethods(type, null).stream()),
                        GROUPS.stream())
                .forEach(command ->
                        commands.put(command.getAnnotation(Command.class).name(), command));
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands.keySet().retainAll(Set.of(args[0]));
        }
        CommandLine line = new CommandLine(root, factory);
        commands.forEach((name, command) -> line.addSubcommand(name, new CommandLine(command, factory)));
        Map<String, String> exitCodes = new LinkedHashMap<>();
        Stream.of(ExitCode.values()).forEach(code -> exitCodes.put(Integer.toString(code.number()), code.meaning()));
        line.getCommandSpec()
                .version("sluice "
                        + Objects.requireNonNullElse(
                                Cli.class.getPackage().getImplementationVersion(), "(not packaged)"));
        line.getCommandSpec().usageMessage().exitCodeList(exitCodes);
        return line;
    }

    private static int misused(CommandLine.ParameterException mistake, PrintWriter err) {
        CommandLine command = mistake.getCommandLine();
        err.println(Printable.line(String.valueOf(mistake.getMessage())));
        if (!CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err)) {
            err.print(
                    command.getSubcommands().isEmpty()
                            ? "Usage: " + command.getHelp().synopsis("Usage: ".length())
                            : command.getUsageMessage());
        }
        return ExitCode.MISUSED.number();
    }

    private static int count(String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw Failure.misuse("'" + text + "' is not a number from 0 to 999999999.");
        }
        return Integer.parseInt(text);
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (Failure e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
    }
}
