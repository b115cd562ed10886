// What the compiler expects of a runtime, for code that never allocates.
#include <stddef.h>

void *memmove(void *to, const void *from, size_t count) {
	char *t = to;
	const char *f = from;
	if (t < f) {
		for (const char *end = f + count; f < end;) *t++ = *f++;
	} else {
		while (count--) t[count] = f[count];
	}
	return to;
}

// The Cortex-M0+ faults on a word that is not aligned.
void *memcpy(void *to, const void *from, size_t count) {
	if (((size_t)to | (size_t)from | count) % sizeof(int) != 0) return memmove(to, from, count);
	for (size_t i = 0; i < count / sizeof(int); i++) ((int *)to)[i] = ((const int *)from)[i];
	return to;
}

void *memset(void *to, int value, size_t count) {
	while (count--) ((char *)to)[count] = (char)value;
	return to;
}

int memcmp(const void *a, const void *b, size_t count) {
	const unsigned char *x = a, *y = b;
	for (; count--; x++, y++) {
		if (*x != *y) return *x - *y;
	}
	return 0;
}

// With no collector, the write barrier is never on.
const int barrier[4] __asm__("runtime.writeBarrier") = {0};

_Bool memequal(const void *a, const void *b, size_t count) __asm__("runtime.memequal");
_Bool memequal(const void *a, const void *b, size_t count) { return memcmp(a, b, count) == 0; }
