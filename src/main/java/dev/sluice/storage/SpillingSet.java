package dev.sluice.storage;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A set of up to 48 million strings that takes no heap once it is large. It keeps 127 bits of each one's SHA-256, in an
 * open-addressed table that grows into a mapped temporary file. Not thread-safe.
 */
public final class SpillingSet {
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final int MAX_SLOTS_IN_HEAP = 1 << 16;

    /** One mapping holds less than 2 GiB. */
    private static final int MAX_SLOTS = 1 << 26;

    private final MessageDigest sha256 = DigestUtils.getSha256Digest();
    private LongBuffer table = allocate(64);
    private int size;

    /** False if it was there already. */
    public boolean add(String value) {
        ByteBuffer digest = digest(value);
        if (!put(digest.getLong() | 1, digest.getLong())) {
            return false;
        }
        if (++size > slots() / 4 * 3) {
            grow();
        }
        return true;
    }

    public boolean contains(String value) {
        ByteBuffer digest = digest(value);
        return table.get(find(digest.getLong() | 1, digest.getLong())) != 0;
    }

    public int size() {
        return size;
    }

    private ByteBuffer digest(String value) {
        return ByteBuffer.wrap(sha256.digest(value.getBytes(StandardCharsets.UTF_8)));
    }

    private boolean put(long first, long second) {
        int index = find(first, second);
        boolean free = table.get(index) == 0;
        table.put(index, first).put(index + 1, second);
        return free;
    }

    /** The index of the slot with this digest, or else of the free one for it. A first half is odd, so 0 means free. */
    private int find(long first, long second) {
        int slot = (int) second & (slots() - 1);
        while (table.get(2 * slot) != 0 && (table.get(2 * slot) != first || table.get(2 * slot + 1) != second)) {
            slot = (slot + 1) & (slots() - 1);
        }
        return 2 * slot;
    }

    private int slots() {
        return table.capacity() / 2;
    }

    private void grow() {
        if (slots() == MAX_SLOTS) {
            throw CatalogException.invalid(
                    "The commit or the table names too many files for the server to keep track of.");
        }
        LongBuffer old = table;
        table = allocate(2 * slots());
        for (int index = 0; index < old.capacity(); index += 2) {
            if (old.get(index) != 0) {
                put(old.get(index), old.get(index + 1));
            }
        }
    }

    /** The file has no name once it is closed, and its space is freed when the mapping is collected. */
    private static LongBuffer allocate(int slots) {
        if (slots <= MAX_SLOTS_IN_HEAP) {
            return LongBuffer.allocate(2 * slots);
        }
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("sluice-", ".set"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, (long) slots * SLOT_BYTES)
                    .asLongBuffer();
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not spill to its temporary folder.", e);
        }
    }
}
