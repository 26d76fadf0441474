#include "textflag.h"

// Both routines keep four rows of two vectors in registers 0 to 7. R8 to R11 point at a's rows.

#define START_ROW(i, row, left, right) \
	MOVLQSX (4*i)(BX), row;   \
	LEAQ    (AX)(row*4), row; \
	VXORPS  left, left, left; \
	VXORPS  right, right, right

#define START \
	MOVQ a_base+48(FP), AX;        \
	MOVQ aRows_base+72(FP), BX;    \
	START_ROW(0, R8, Y0, Y1);      \
	START_ROW(1, R9, Y2, Y3);      \
	START_ROW(2, R10, Y4, Y5);     \
	START_ROW(3, R11, Y6, Y7);     \
	MOVQ c_base+0(FP), DI;         \
	MOVQ cRows_base+24(FP), R12;   \
	MOVQ aColumns_base+96(FP), BX; \
	MOVQ aColumns_len+104(FP), CX; \
	MOVQ b_base+120(FP), SI;       \
	MOVQ width+144(FP), DX

#define LOAD_TERMS(size, left, right) \
	MOVLQSX (BX), AX;        \
	VMOVUPS (SI), left;      \
	VMOVUPS size(SI), right; \
	ADDQ    $4, BX;          \
	LEAQ    (SI)(DX*4), SI

#define ADD_TERMS(row, x, leftTerms, rightTerms, left, right) \
	VBROADCASTSS (row)(AX*4), x;     \
	VFMADD231PS  x, leftTerms, left; \
	VFMADD231PS  x, rightTerms, right

#define STORE_ROW(i, size, left, right) \
	MOVLQSX (4*i)(R12), AX;               \
	VADDPS  (DI)(AX*4), left, left;       \
	VADDPS  size(DI)(AX*4), right, right; \
	VMOVUPS left, (DI)(AX*4);             \
	VMOVUPS right, size(DI)(AX*4)

TEXT ·addHalfTileAVX2(SB), NOSPLIT, $0-152
	START

next:
	LOAD_TERMS(32, Y8, Y9)
	ADD_TERMS(R8, Y10, Y8, Y9, Y0, Y1)
	ADD_TERMS(R9, Y10, Y8, Y9, Y2, Y3)
	ADD_TERMS(R10, Y10, Y8, Y9, Y4, Y5)
	ADD_TERMS(R11, Y10, Y8, Y9, Y6, Y7)
	DECQ CX
	JNZ  next
	STORE_ROW(0, 32, Y0, Y1)
	STORE_ROW(1, 32, Y2, Y3)
	STORE_ROW(2, 32, Y4, Y5)
	STORE_ROW(3, 32, Y6, Y7)
	VZEROUPPER
	RET

TEXT ·addTileAVX512(SB), NOSPLIT, $0-152
	START

next:
	LOAD_TERMS(64, Z8, Z9)
	ADD_TERMS(R8, Z10, Z8, Z9, Z0, Z1)
	ADD_TERMS(R9, Z10, Z8, Z9, Z2, Z3)
	ADD_TERMS(R10, Z10, Z8, Z9, Z4, Z5)
	ADD_TERMS(R11, Z10, Z8, Z9, Z6, Z7)
	DECQ CX
	JNZ  next
	STORE_ROW(0, 64, Z0, Z1)
	STORE_ROW(1, 64, Z2, Z3)
	STORE_ROW(2, 64, Z4, Z5)
	STORE_ROW(3, 64, Z6, Z7)
	VZEROUPPER
	RET
