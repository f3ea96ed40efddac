package dev.sluice.log.preview;

import dev.sluice.model.Text;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Spells values much as Spark's {@code show} does. Timestamps are in UTC. */
final class Cells {
    private static final int MAX_LENGTH = 200;

    private Cells() {}

    static boolean canShow(DataType type) {
        if (type instanceof StructType struct) {
            return struct.fields().stream().map(StructField::getDataType).allMatch(Cells::canShow);
        }
        if (type instanceof ArrayType array) {
            return canShow(array.getElementType());
        }
        if (type instanceof MapType map) {
            return canShow(map.getKeyType()) && canShow(map.getValueType());
        }
        return !(type instanceof VariantType);
    }

    static List<Preview.Cell> of(Row row) {
        ColumnVector struct = VectorUtils.buildColumnVector(List.of(row), row.getSchema());
        return IntStream.range(0, row.getSchema().length())
                .mapToObj(column -> new Preview.Cell(shortened(text(struct.getChild(column), 0)), row.isNullAt(column)))
                .toList();
    }

    private static String text(ColumnVector values, int index) {
        if (values.isNullAt(index)) {
            return "null";
        }
        DataType type = values.getDataType();
        if (type instanceof StructType struct) {
            return joined(
                    "{",
                    struct.length(),
                    field -> struct.at(field).getName() + ": " + text(values.getChild(field), index),
                    "}");
        }
        if (type instanceof ArrayType) {
            ArrayValue array = values.getArray(index);
            return joined("[", array.getSize(), element -> text(array.getElements(), element), "]");
        }
        if (type instanceof MapType) {
            MapValue map = values.getMap(index);
            return joined(
                    "{",
                    map.getSize(),
                    entry -> text(map.getKeys(), entry) + " -> " + text(map.getValues(), entry),
                    "}");
        }
        return shortened(primitive(values, index));
    }

    private static String primitive(ColumnVector values, int index) {
        DataType type = values.getDataType();
        if (type instanceof DecimalType) {
            return values.getDecimal(index).toPlainString();
        }
        if (type instanceof BinaryType) {
            byte[] bytes = values.getBinary(index);
            return "0x" + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_LENGTH));
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay(values.getInt(index)).toString();
        }
        if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            String utc =
                    Instant.EPOCH.plus(values.getLong(index), ChronoUnit.MICROS).toString();
            return type instanceof TimestampType ? utc : utc.replace("Z", "");
        }
        return String.valueOf(VectorUtils.getValueAsObject(values, type, index));
    }

    private static String joined(String open, int size, IntFunction<String> part, String close) {
        StringBuilder text = new StringBuilder(open);
        for (int index = 0; index < size && text.length() <= 2 * MAX_LENGTH; index++) {
            text.append(index == 0 ? "" : ", ").append(part.apply(index));
        }
        return text.append(close).toString();
    }

    private static String shortened(String text) {
        return Text.storable(text, MAX_LENGTH) + (text.codePointCount(0, text.length()) > MAX_LENGTH ? "…" : "");
    }
}
