// From the boot ROM to Go's main, and the few instructions that Go cannot give.
	.syntax unified
	.thumb

	.macro function name, section
	.section \section, "ax"
	.global \name
	.thumb_func
\name:
	.endm

// The second-stage loader. The ROM copies it to RAM, checks the CRC that the build adds, and enters it with lr = 0.
// It sets the flash interface up for the 03h read that every chip has. Called with another lr, it returns.
function loader, .loader
	ldr r3, =0x18000000
	movs r0, #0
	str r0, [r3, #0x08]		// SSIENR: off while it is changed
	str r0, [r3, #0x04]		// CTRLR1: one frame a read
	movs r1, #4
	str r1, [r3, #0x14]		// BAUDR: 31 MHz, once the system runs at 125
	ldr r1, =31 << 16 | 3 << 8
	str r1, [r3]			// CTRLR0: frames of 32 bits, read as from an EEPROM
	ldr r1, =0x03 << 24 | 2 << 8 | 6 << 2
	movs r2, #0xf4
	str r1, [r3, r2]		// SPI_CTRLR0: a command of 8 bits, an address of 24
	movs r1, #1
	str r1, [r3, #0x08]
	cmp r0, lr
	beq 1f
	bx lr
1:	ldr r0, =vectors
	ldr r1, =0xe000ed08		// VTOR
	str r0, [r1]
	ldm r0, {r0, r1}
	msr msp, r0
	bx r1
	.ltorg

	.section .vectors, "a"
vectors:
	.word stack_top, reset
	.rept 14
	.word fault
	.endr
	.word pico.Tick			// IRQ 0
	.rept 12
	.word fault
	.endr
	.word pico.Edge			// IRQ 13

function reset, .text.reset
	ldr r0, =data_start
	ldr r1, =data_source
	ldr r2, =data_bytes
	bl memcpy
	ldr r0, =bss_start
	movs r1, #0
	ldr r2, =bss_bytes
	bl memset
	bl main.main
	.ltorg

// The stack may be what failed.
function fault, .text.fault
	cpsid i
	ldr r0, =stack_top
	mov sp, r0
	bl pico.Fault
	.ltorg

function load, .text.load
	ldr r0, [r0]
	bx lr

function store, .text.store
	str r1, [r0]
	bx lr

function wait_for_event, .text.wait_for_event
	wfe
	bx lr

function mask_interrupts, .text.mask_interrupts
	msr primask, r0
	bx lr

function call, .ram.call
	push {r4, lr}
	ldr r4, [sp, #8]
	blx r4
	pop {r4, pc}
