// Pedal's bike, for an Arduino Uno. It sends 50 lines a second at 115200 baud:
//
//     $PDL,<ms>,<pulses>,<period_us>,<steer>,<brake>,<button>*<HH>
//
//     D2  wheel sensor, low while it sees a mark      D3  brake switch, to ground
//     A0  handlebar potentiometer's wiper             D4  button, to ground
//
// It has its own main and uses none of Arduino's library, so that the Arduino
// IDE and plain avr-gcc build the same program.

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdlib.h>
#include <string.h>
#include <util/atomic.h>

#define WHEEL _BV(PD2)
#define BRAKE _BV(PD3)
#define BUTTON _BV(PD4)
#define LAMP _BV(PB5) // the board's own: lit while the sensor sees a mark

static const uint32_t LINE_US = 20000;

// An infrared sensor chatters at both edges of a mark, and for longer the slower
// it passes. So a pulse is a gap that lasted, and then a mark that lasted.
static const uint32_t SHORTEST_MARK_US = 500;
static const uint32_t SHORTEST_GAP_US = 3000, LONGEST_GAP_US = 20000; // an eighth of a period, within these
static const uint32_t LONGEST_PERIOD_US = 60000000;                   // far short of the clock's wrap

static volatile uint32_t ticks; // of LINE_US
static volatile uint16_t pulses;
static volatile uint32_t period, pulsed_at, changed_at;

static char line[64];
static const char *volatile unsent;

// Interrupts must be off.
static uint32_t now_us(void) {
	const uint16_t halves = TCNT1;
	const bool uncounted = (TIFR1 & _BV(OCF1A)) && halves < LINE_US; // a tick is waiting behind us
	return (ticks + uncounted) * LINE_US + halves / 2;
}

ISR(TIMER1_COMPA_vect) { ticks++; }

ISR(INT0_vect) {
	static bool on_mark, after_gap, ever_pulsed;
	const uint32_t now = now_us(), lasted = now - changed_at;
	if (!on_mark) {
		after_gap |= lasted >= LONGEST_GAP_US || (lasted >= SHORTEST_GAP_US && lasted >= period / 8);
	} else if (after_gap && lasted >= SHORTEST_MARK_US) {
		period = ever_pulsed ? now - pulsed_at : 0;
		pulsed_at = now;
		pulses++;
		after_gap = false;
		ever_pulsed = true;
	}
	changed_at = now;
	on_mark = !(PIND & WHEEL);
	PORTB = on_mark ? LAMP : 0;
}

ISR(USART_UDRE_vect) {
	UDR0 = *unsent++;
	if (!*unsent) UCSR0B &= ~_BV(UDRIE0);
}

static uint16_t read_handlebar(void) {
	const uint8_t samples = 4;
	uint16_t sum = 0;
	for (uint8_t i = 0; i < samples; i++) {
		ADCSRA |= _BV(ADSC);
		while (ADCSRA & _BV(ADSC)) {}
		sum += ADC;
	}
	return (sum + samples / 2) / samples;
}

static void send_line(uint32_t tick) {
	const uint8_t open = PIND;
	uint32_t fields[] = {tick * (LINE_US / 1000), 0, 0, read_handlebar(), !(open & BRAKE), !(open & BUTTON)};
	ATOMIC_BLOCK(ATOMIC_FORCEON) {
		fields[1] = pulses;
		fields[2] = period;
		if (now_us() - pulsed_at > LONGEST_PERIOD_US) pulsed_at += LINE_US;
	}

	char *end = strchr(strcpy(line, "$PDL"), 0);
	for (uint8_t i = 0; i < sizeof fields / sizeof *fields; i++) {
		*end++ = ',';
		end = strchr(ultoa(fields[i], end, 10), 0);
	}
	uint8_t sum = 0;
	for (const char *c = line + 1; c < end; c++) sum ^= *c;
	const char *const hex = "0123456789ABCDEF";
	const char tail[] = {'*', hex[sum >> 4], hex[sum & 15], '\r', '\n', 0};
	strcpy(end, tail);

	ATOMIC_BLOCK(ATOMIC_FORCEON) {
		unsent = line; // the last one took 5 ms at most
		UCSR0B |= _BV(UDRIE0);
	}
}

static void set_up(void) {
	wdt_enable(WDTO_250MS);
	PORTD = WHEEL | BRAKE | BUTTON; // pull-ups
	DDRB = LAMP;

	EICRA = _BV(ISC00); // both edges
	EIMSK = _BV(INT0);

	TCCR1B = _BV(WGM12) | _BV(CS11); // counts half microseconds, up to OCR1A
	OCR1A = 2 * LINE_US - 1;
	TIMSK1 = _BV(OCIE1A);

	ADMUX = _BV(REFS0); // A0, against the supply
	ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);

	UCSR0A = _BV(U2X0);
	UBRR0 = 16; // the nearest that 16 MHz comes to 115200 baud
	UCSR0B = _BV(TXEN0);

	set_sleep_mode(SLEEP_MODE_IDLE);
	sleep_enable();
}

int main(void) {
	set_up();
	for (uint32_t sent = 0;;) {
		cli();
		const uint32_t tick = ticks;
		if (tick == sent) {
			sei(); // takes effect after the next instruction, so no tick slips in before the sleep
			sleep_cpu();
			continue;
		}
		sei();
		wdt_reset();
		send_line(sent = tick);
	}
}
