// Package towns is what an operator does with towns: importing and fetching them, changing their
// streets, a patient's landmarks, and planning routes through them.
package towns
