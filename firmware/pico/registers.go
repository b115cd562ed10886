package pico

const (
	resets     register = 0x4000c000
	resetsDone          = resets + 0x8

	resetADC, resetIO, resetPads, resetSystemPLL, resetUSBPLL = 1 << 0, 1 << 5, 1 << 8, 1 << 12, 1 << 13
	resetPWM, resetTimer, resetUART                           = 1 << 14, 1 << 21, 1 << 22
)

const (
	crystalControl register = 0x40024000
	crystalStatus           = crystalControl + 0x4
	crystalStartup          = crystalControl + 0xc

	crystalRange, crystalEnable, crystalStable = 0xaa0, 0xfab << 12, 1 << 31

	systemPLL, usbPLL              register = 0x40028000, 0x4002c000
	pllPower, pllFeedback, pllPost register = 0x4, 0x8, 0xc

	pllLocked, pllDown, pllPostDown, pllOscillatorDown = 1 << 31, 1 << 0, 1 << 3, 1 << 5

	referenceClock, systemClock, peripheralClock, adcClock register = 0x40008030, 0x4000803c, 0x40008048, 0x40008060
	clockDivisor, clockSelected                            register = 0x4, 0x8
	resuscitation                                          register = 0x40008078

	clockEnable = 1 << 11
)

const (
	watchdogControl register = 0x40058000
	watchdogLoad             = watchdogControl + 0x4
	watchdogTick             = watchdogControl + 0x2c
	watchdogResets  register = 0x40010008

	watchdogEnable, tickEnable, allButOscillators = 1 << 30, 1 << 9, 0x1fffc

	timerAlarm, timerNow, timerFired, timerInterrupts register = 0x40054010, 0x40054028, 0x40054034, 0x40054038

	interruptEnable, interruptPriority register = 0xe000e100, 0xe000e400

	timerIRQ, pinIRQ = 0, 13
)

const (
	pinControl, pad                       register = 0x40014004, 0x4001c004 // GPIO 0's; the others follow 8 and 4 bytes apart
	pinEvents, pinInterrupts              register = 0x400140f0, 0x40014100 // four bits a pin
	pinsIn, pinsSet, pinsClear, pinsDrive register = 0xd0000004, 0xd0000014, 0xd0000018, 0xd0000024

	functionUART, functionPWM, functionSIO, functionNone = 2, 4, 5, 31

	padSchmitt, padPullDown, padPullUp, pad4mA, padInput = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 6
	bothEdges                                            = 0b1100
)

const (
	uartData, uartFlags, uartWhole, uartFraction, uartLine, uartControl register = 0x40034000, 0x40034018, 0x40034024, 0x40034028, 0x4003402c, 0x40034030

	uartEmpty, uartFull, uartErrors = 1 << 4, 1 << 5, 0xf00
	uartFIFOs, uart8Bits            = 1 << 4, 3 << 5
	uartEnable                      = 1<<0 | 1<<8 | 1<<9

	adcControl, adcResult register = 0x4004c000, 0x4004c004

	adcEnable, adcStart, adcReady, adcChannelShift, adcFirstPin = 1 << 0, 1 << 2, 1 << 8, 12, 26

	// Those of slice 1, which drives GPIO 2 and 3.
	pwmControl, pwmDivisor, pwmCompare, pwmTop register = 0x40050014, 0x40050018, 0x40050020, 0x40050024
)
