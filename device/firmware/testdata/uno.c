// An Arduino Uno in simavr: uno FIRMWARE.elf
//
// Each line of standard input is "MICROSECONDS PIN VALUE", in order of time. PIN
// is D2, D3 or D4 with 0 or 1, or A0 with millivolts. The board runs until the
// last, and what it sends is on standard output.

#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <inttypes.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { MEGAHERTZ = 16, MILLIVOLTS = 5000 };

static FILE *serial;
static bool finished;

static void sent(avr_irq_t *irq, uint32_t byte, void *unused) { fputc(byte, serial); }

static void never_wait(avr_t *avr, avr_cycle_count_t cycles) {}

// play sets the pins that are due, and returns when the next is.
static avr_cycle_count_t play(avr_t *avr, avr_cycle_count_t now, void *unused) {
	static uint64_t at;
	static char port;
	static unsigned pin, value;
	do {
		if (port == 'D') avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin), value);
		if (port == 'A') avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, pin), value);
		if ((finished = scanf("%" SCNu64 " %c%u %u", &at, &port, &pin, &value) != 4)) return 0;
	} while (at * MEGAHERTZ <= now);
	return at * MEGAHERTZ;
}

int main(int count, char **arguments) {
	serial = fdopen(dup(STDOUT_FILENO), "w");
	dup2(STDERR_FILENO, STDOUT_FILENO); // simavr talks there
	elf_firmware_t firmware = {0};
	if (count != 2 || elf_read_firmware(arguments[1], &firmware)) return 2;

	avr_t *avr = avr_make_mcu_by_name("atmega328p");
	avr_init(avr);
	firmware.frequency = MEGAHERTZ * 1000000;
	firmware.vcc = firmware.avcc = firmware.aref = MILLIVOLTS;
	avr_load_firmware(avr, &firmware);
	avr->sleep = never_wait;
	avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &(uint32_t){0});
	avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), sent, NULL);
	avr_cycle_timer_register(avr, 1, play, NULL);

	while (!finished)
		if (avr_run(avr) == cpu_Crashed) return 1;
	return fclose(serial) != 0;
}
