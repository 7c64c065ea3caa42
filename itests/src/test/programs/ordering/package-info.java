/** Methods whose code is read for its fences, on a machine that needs them. */
package ordering;
