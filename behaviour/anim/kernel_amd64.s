// The twins of the loops in kernel.go, for AVX2 with FMA. A row of a block is 32
// bytes, a block 320, and a matrix 64.

#include "textflag.h"

// SPREAD fills a Y register, whose lower half is x, with one float's bits.
#define SPREAD(bits, x, y) \
	MOVL $bits, AX; \
	VMOVD AX, x; \
	VBROADCASTSS x, y

// SAMPLE reads a row between the two keys.
#define SAMPLE(row, to) \
	VMOVUPS row(BX), to; \
	VSUBPS row(SI), to, to; \
	VFMADD213PS row(SI), Y14, to

// BLEND mixes one row of a translation or a scale.
#define BLEND(row) \
	SAMPLE(row, Y0); \
	VSUBPS row(DI), Y0, Y0; \
	VFMADD213PS row(DI), Y8, Y0; \
	VMOVUPS Y0, row(DI)

// func mixWide(p, a, b *block, m *[lanes]float32, blocks int, t, weight float32)
TEXT ·mixWide(SB), NOSPLIT, $0-48
	MOVQ p+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ m+24(FP), DX
	MOVQ blocks+32(FP), CX
	VBROADCASTSS t+40(FP), Y14
	VBROADCASTSS weight+44(FP), Y13
	SPREAD(0x3f800000, X12, Y12) // 1
	SPREAD(0x80000000, X11, Y11) // the sign

block:
	VMULPS (DX), Y13, Y8
	VSUBPS Y8, Y12, Y9
	SAMPLE(0, Y0)
	SAMPLE(32, Y1)
	SAMPLE(64, Y2)
	SAMPLE(96, Y3)

	// Go the short way: the weight takes the sign of the rotations' dot product.
	VMULPS (DI), Y0, Y4
	VFMADD231PS 32(DI), Y1, Y4
	VFMADD231PS 64(DI), Y2, Y4
	VFMADD231PS 96(DI), Y3, Y4
	VANDPS Y11, Y4, Y4
	VXORPS Y8, Y4, Y4
	VMULPS Y4, Y0, Y0
	VMULPS Y4, Y1, Y1
	VMULPS Y4, Y2, Y2
	VMULPS Y4, Y3, Y3
	VFMADD231PS (DI), Y9, Y0
	VFMADD231PS 32(DI), Y9, Y1
	VFMADD231PS 64(DI), Y9, Y2
	VFMADD231PS 96(DI), Y9, Y3

	VMULPS Y0, Y0, Y4
	VFMADD231PS Y1, Y1, Y4
	VFMADD231PS Y2, Y2, Y4
	VFMADD231PS Y3, Y3, Y4
	VSQRTPS Y4, Y4
	VDIVPS Y4, Y12, Y4
	VMULPS Y4, Y0, Y0
	VMULPS Y4, Y1, Y1
	VMULPS Y4, Y2, Y2
	VMULPS Y4, Y3, Y3
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)

	BLEND(128)
	BLEND(160)
	BLEND(192)
	BLEND(224)
	BLEND(256)
	BLEND(288)

	ADDQ $320, DI
	ADDQ $320, SI
	ADDQ $320, BX
	ADDQ $32, DX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

// DIAGONAL stores (1 - a - b) × a scale, and CROSS (a op b) × a scale, in a row
// of the stack.
#define DIAGONAL(a, b, scale, row) \
	VSUBPS a, Y14, Y0; \
	VSUBPS b, Y0, Y0; \
	VMULPS scale(SI), Y0, Y0; \
	VMOVUPS Y0, row(SP)

#define CROSS(op, a, b, scale, row) \
	op b, a, Y0; \
	VMULPS scale(SI), Y0, Y0; \
	VMOVUPS Y0, row(SP)

// COLUMN adds to X4 the parent's axes, X0 to X2, times one lane of three rows,
// and stores it.
#define COLUMN(first, from, x, y, z, column) \
	VBROADCASTSS x(from)(R8*4), X5; \
	VBROADCASTSS y(from)(R8*4), X6; \
	VBROADCASTSS z(from)(R8*4), X7; \
	first X5, X0, X4; \
	VFMADD231PS X6, X1, X4; \
	VFMADD231PS X7, X2, X4; \
	VMOVUPS X4, column(DI)

// func toModelWide(model *mgl32.Mat4, p *block, parents *int32, joints int, root *mgl32.Mat4)
TEXT ·toModelWide(SB), NOSPLIT, $288-40
	MOVQ model+0(FP), DI
	MOVQ p+8(FP), SI
	MOVQ parents+16(FP), BX
	MOVQ joints+24(FP), CX
	MOVQ root+32(FP), R10
	MOVQ DI, R9
	SPREAD(0x3f800000, X14, Y14)

block:
	// Eight rotations and scales become the nine rows of eight 3×3 matrices.
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	VADDPS Y0, Y0, Y4
	VADDPS Y1, Y1, Y5
	VADDPS Y2, Y2, Y6
	VMULPS Y0, Y4, Y7  // 2xx
	VMULPS Y1, Y5, Y8  // 2yy
	VMULPS Y2, Y6, Y9  // 2zz
	VMULPS Y0, Y5, Y10 // 2xy
	VMULPS Y0, Y6, Y11 // 2xz
	VMULPS Y1, Y6, Y12 // 2yz
	VMULPS Y3, Y4, Y4  // 2wx
	VMULPS Y3, Y5, Y5  // 2wy
	VMULPS Y3, Y6, Y6  // 2wz
	DIAGONAL(Y8, Y9, 224, 0)
	CROSS(VADDPS, Y10, Y6, 224, 32)
	CROSS(VSUBPS, Y11, Y5, 224, 64)
	CROSS(VSUBPS, Y10, Y6, 256, 96)
	DIAGONAL(Y7, Y9, 256, 128)
	CROSS(VADDPS, Y12, Y4, 256, 160)
	CROSS(VADDPS, Y11, Y5, 288, 192)
	CROSS(VSUBPS, Y12, Y4, 288, 224)
	DIAGONAL(Y7, Y8, 288, 256)
	XORQ R8, R8

joint:
	MOVLQSX (BX), AX
	SHLQ $6, AX
	LEAQ (R9)(AX*1), DX
	CMOVQMI R10, DX
	VMOVUPS (DX), X0
	VMOVUPS 16(DX), X1
	VMOVUPS 32(DX), X2
	VMOVUPS 48(DX), X4
	COLUMN(VFMADD231PS, SI, 128, 160, 192, 48)
	COLUMN(VMULPS, SP, 0, 32, 64, 0)
	COLUMN(VMULPS, SP, 96, 128, 160, 16)
	COLUMN(VMULPS, SP, 192, 224, 256, 32)

	ADDQ $64, DI
	ADDQ $4, BX
	DECQ CX
	JZ   done
	INCQ R8
	CMPQ R8, $8
	JB   joint
	ADDQ $320, SI
	JMP  block

done:
	VZEROUPPER
	RET

// PAIR makes two columns of a product, from the left matrix's in Y0 to Y3.
#define PAIR(at) \
	VMOVUPS at(BX), Y4; \
	VPERMILPS $0x00, Y4, Y5; \
	VPERMILPS $0x55, Y4, Y6; \
	VPERMILPS $0xaa, Y4, Y7; \
	VPERMILPS $0xff, Y4, Y4; \
	VMULPS Y0, Y5, Y5; \
	VFMADD231PS Y1, Y6, Y5; \
	VFMADD231PS Y2, Y7, Y5; \
	VFMADD231PS Y3, Y4, Y5; \
	VMOVUPS Y5, at(DI)

// func multiplyWide(out, a, b *mgl32.Mat4, count int)
TEXT ·multiplyWide(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ count+24(FP), CX

matrix:
	VBROADCASTF128 (SI), Y0
	VBROADCASTF128 16(SI), Y1
	VBROADCASTF128 32(SI), Y2
	VBROADCASTF128 48(SI), Y3
	PAIR(0)
	PAIR(32)
	ADDQ $64, DI
	ADDQ $64, SI
	ADDQ $64, BX
	DECQ CX
	JNZ  matrix
	VZEROUPPER
	RET
