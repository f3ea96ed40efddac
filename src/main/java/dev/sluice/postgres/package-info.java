/** What Sluice requires of the database. The sub-packages hold the PostgreSQL side of each port. */
@NullMarked
package dev.sluice.postgres;

import org.jspecify.annotations.NullMarked;
