/**
 * Stands in for Unity Catalog's Spark connector, which not every Maven mirror carries. Delta itself sends all Delta v1
 * requests; it only needs to find these class and package names, by which it recognises Unity Catalog.
 */
package io.unitycatalog.spark;
