/** Holds the manual's links, examples and generated pages to the product. */
package dev.tenon.itests.manual;
