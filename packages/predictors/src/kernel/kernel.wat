;; The SIMD twin of plain-kernel.fixture.ts; kernel.ts documents each operation. Addresses and strides count floats.
;; After a change, run `node scripts/assemble-kernel.mjs` in this package.
(module
  (import "env" "memory" (memory 1))

  ;; Works on tiles of two rows by sixteen columns, which fill half of the vector registers.
  ;; An odd last row is paired with itself.
  (func (export "multiplyAdd")
    (param $c i32) (param $a i32) (param $b i32) (param $rows i32) (param $depth i32) (param $columns i32)
    (param $aRow i32) (param $aStep i32)
    (local $row i32) (local $column i32) (local $second i32) (local $left i32)
    (local $aAt i32) (local $aSecond i32) (local $bAt i32) (local $c0 i32) (local $c1 i32)
    (local $x v128) (local $y v128) (local $w v128)
    (local $p0 v128) (local $p1 v128) (local $p2 v128) (local $p3 v128)
    (local $q0 v128) (local $q1 v128) (local $q2 v128) (local $q3 v128)
    (local.set $a (i32.shl (local.get $a) (i32.const 2)))
    (local.set $b (i32.shl (local.get $b) (i32.const 2)))
    (local.set $c (i32.shl (local.get $c) (i32.const 2)))
    (local.set $aRow (i32.shl (local.get $aRow) (i32.const 2)))
    (local.set $aStep (i32.shl (local.get $aStep) (i32.const 2)))
    (local.set $columns (i32.shl (local.get $columns) (i32.const 2)))
    (loop $eachColumn
      (local.set $row (i32.const 0))
      (loop $eachRow
        (local.set $second (i32.lt_u (i32.add (local.get $row) (i32.const 1)) (local.get $rows)))
        (local.set $aAt (i32.add (local.get $a) (i32.mul (local.get $row) (local.get $aRow))))
        (local.set $aSecond (i32.mul (local.get $second) (local.get $aRow)))
        (local.set $bAt (i32.add (local.get $b) (local.get $column)))
        (local.set $c0
          (i32.add (i32.add (local.get $c) (local.get $column)) (i32.mul (local.get $row) (local.get $columns))))
        (local.set $c1 (i32.add (local.get $c0) (i32.mul (local.get $second) (local.get $columns))))
        (local.set $p0 (v128.load offset=0 (local.get $c0)))
        (local.set $p1 (v128.load offset=16 (local.get $c0)))
        (local.set $p2 (v128.load offset=32 (local.get $c0)))
        (local.set $p3 (v128.load offset=48 (local.get $c0)))
        (local.set $q0 (v128.load offset=0 (local.get $c1)))
        (local.set $q1 (v128.load offset=16 (local.get $c1)))
        (local.set $q2 (v128.load offset=32 (local.get $c1)))
        (local.set $q3 (v128.load offset=48 (local.get $c1)))
        (local.set $left (local.get $depth))
        (loop $eachTerm
          (local.set $x (v128.load32_splat (local.get $aAt)))
          (local.set $y (v128.load32_splat (i32.add (local.get $aAt) (local.get $aSecond))))
          (local.set $w (v128.load offset=0 (local.get $bAt)))
          (local.set $p0 (f32x4.add (local.get $p0) (f32x4.mul (local.get $x) (local.get $w))))
          (local.set $q0 (f32x4.add (local.get $q0) (f32x4.mul (local.get $y) (local.get $w))))
          (local.set $w (v128.load offset=16 (local.get $bAt)))
          (local.set $p1 (f32x4.add (local.get $p1) (f32x4.mul (local.get $x) (local.get $w))))
          (local.set $q1 (f32x4.add (local.get $q1) (f32x4.mul (local.get $y) (local.get $w))))
          (local.set $w (v128.load offset=32 (local.get $bAt)))
          (local.set $p2 (f32x4.add (local.get $p2) (f32x4.mul (local.get $x) (local.get $w))))
          (local.set $q2 (f32x4.add (local.get $q2) (f32x4.mul (local.get $y) (local.get $w))))
          (local.set $w (v128.load offset=48 (local.get $bAt)))
          (local.set $p3 (f32x4.add (local.get $p3) (f32x4.mul (local.get $x) (local.get $w))))
          (local.set $q3 (f32x4.add (local.get $q3) (f32x4.mul (local.get $y) (local.get $w))))
          (local.set $aAt (i32.add (local.get $aAt) (local.get $aStep)))
          (local.set $bAt (i32.add (local.get $bAt) (local.get $columns)))
          (br_if $eachTerm (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
        (v128.store offset=0 (local.get $c0) (local.get $p0))
        (v128.store offset=16 (local.get $c0) (local.get $p1))
        (v128.store offset=32 (local.get $c0) (local.get $p2))
        (v128.store offset=48 (local.get $c0) (local.get $p3))
        (v128.store offset=0 (local.get $c1) (local.get $q0))
        (v128.store offset=16 (local.get $c1) (local.get $q1))
        (v128.store offset=32 (local.get $c1) (local.get $q2))
        (v128.store offset=48 (local.get $c1) (local.get $q3))
        (br_if $eachRow (i32.lt_u (local.tee $row (i32.add (local.get $row) (i32.const 2))) (local.get $rows))))
      (br_if $eachColumn
        (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 64))) (local.get $columns)))))

  (func (export "rectify") (param $at i32) (param $length i32)
    (local.set $at (i32.shl (local.get $at) (i32.const 2)))
    (loop $each
      (v128.store (local.get $at) (f32x4.pmax (v128.load (local.get $at)) (v128.const f32x4 0 0 0 0)))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $each (local.tee $length (i32.sub (local.get $length) (i32.const 4))))))

  (func (export "dotRows") (param $to i32) (param $a i32) (param $vector i32) (param $rows i32) (param $length i32)
    (local $sum v128) (local $at i32)
    (local.set $to (i32.shl (local.get $to) (i32.const 2)))
    (local.set $a (i32.shl (local.get $a) (i32.const 2)))
    (local.set $vector (i32.shl (local.get $vector) (i32.const 2)))
    (local.set $length (i32.shl (local.get $length) (i32.const 2)))
    (loop $eachRow
      (local.set $sum (v128.const f32x4 0 0 0 0))
      (local.set $at (i32.const 0))
      (loop $each
        (local.set $sum
          (f32x4.add
            (local.get $sum)
            (f32x4.mul
              (v128.load (i32.add (local.get $a) (local.get $at)))
              (v128.load (i32.add (local.get $vector) (local.get $at))))))
        (br_if $each (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $length))))
      (f32.store (local.get $to)
        (f32.add
          (f32.add (f32x4.extract_lane 0 (local.get $sum)) (f32x4.extract_lane 1 (local.get $sum)))
          (f32.add (f32x4.extract_lane 2 (local.get $sum)) (f32x4.extract_lane 3 (local.get $sum)))))
      (local.set $to (i32.add (local.get $to) (i32.const 4)))
      (local.set $a (i32.add (local.get $a) (local.get $length)))
      (br_if $eachRow (local.tee $rows (i32.sub (local.get $rows) (i32.const 1))))))

  (func (export "scaleRows") (param $to i32) (param $a i32) (param $factors i32) (param $rows i32) (param $length i32)
    (local $factor v128) (local $left i32)
    (local.set $to (i32.shl (local.get $to) (i32.const 2)))
    (local.set $a (i32.shl (local.get $a) (i32.const 2)))
    (local.set $factors (i32.shl (local.get $factors) (i32.const 2)))
    (loop $eachRow
      (local.set $factor (v128.load32_splat (local.get $factors)))
      (local.set $left (local.get $length))
      (loop $each
        (v128.store (local.get $to) (f32x4.mul (v128.load (local.get $a)) (local.get $factor)))
        (local.set $to (i32.add (local.get $to) (i32.const 16)))
        (local.set $a (i32.add (local.get $a) (i32.const 16)))
        (br_if $each (local.tee $left (i32.sub (local.get $left) (i32.const 4)))))
      (local.set $factors (i32.add (local.get $factors) (i32.const 4)))
      (br_if $eachRow (local.tee $rows (i32.sub (local.get $rows) (i32.const 1))))))

  ;; Lambert's continued fraction, cut to degrees 9 over 8, and held level from 6 on: within 0.00001 of tanh.
  (func $tanh (param $x v128) (result v128)
    (local $square v128) (local $above v128) (local $below v128)
    (local.set $x (f32x4.pmin (f32x4.pmax (local.get $x) (v128.const f32x4 -6 -6 -6 -6)) (v128.const f32x4 6 6 6 6)))
    (local.set $square (f32x4.mul (local.get $x) (local.get $x)))
    (local.set $above (f32x4.splat (f32.const 1)))
    (local.set $above (f32x4.add (f32x4.mul (local.get $above) (local.get $square)) (f32x4.splat (f32.const 990))))
    (local.set $above (f32x4.add (f32x4.mul (local.get $above) (local.get $square)) (f32x4.splat (f32.const 135135))))
    (local.set $above (f32x4.add (f32x4.mul (local.get $above) (local.get $square)) (f32x4.splat (f32.const 4729725))))
    (local.set $above (f32x4.add (f32x4.mul (local.get $above) (local.get $square)) (f32x4.splat (f32.const 34459425))))
    (local.set $below (f32x4.splat (f32.const 45)))
    (local.set $below (f32x4.add (f32x4.mul (local.get $below) (local.get $square)) (f32x4.splat (f32.const 13860))))
    (local.set $below (f32x4.add (f32x4.mul (local.get $below) (local.get $square)) (f32x4.splat (f32.const 945945))))
    (local.set $below (f32x4.add (f32x4.mul (local.get $below) (local.get $square)) (f32x4.splat (f32.const 16216200))))
    (local.set $below (f32x4.add (f32x4.mul (local.get $below) (local.get $square)) (f32x4.splat (f32.const 34459425))))
    (f32x4.div (f32x4.mul (local.get $x) (local.get $above)) (local.get $below)))

  (func $sigmoid (param $x v128) (result v128)
    (local $half v128)
    (local.set $half (f32x4.splat (f32.const 0.5)))
    (f32x4.add (local.get $half) (f32x4.mul (local.get $half) (call $tanh (f32x4.mul (local.get $half) (local.get $x))))))

  (func (export "lstmStep") (param $gates i32) (param $cell i32) (param $hidden i32) (param $units i32)
    (local $stride i32) (local $kept v128)
    (local.set $gates (i32.shl (local.get $gates) (i32.const 2)))
    (local.set $cell (i32.shl (local.get $cell) (i32.const 2)))
    (local.set $hidden (i32.shl (local.get $hidden) (i32.const 2)))
    (local.set $stride (i32.shl (local.get $units) (i32.const 2)))
    (loop $each
      (local.set $kept
        (f32x4.add
          (f32x4.mul
            (call $sigmoid (v128.load (local.get $gates)))
            (call $tanh (v128.load (i32.add (local.get $gates) (i32.mul (local.get $stride) (i32.const 2))))))
          (f32x4.mul
            (call $sigmoid (v128.load (i32.add (local.get $gates) (local.get $stride))))
            (v128.load (local.get $cell)))))
      (v128.store (local.get $cell) (local.get $kept))
      (v128.store (local.get $hidden)
        (f32x4.mul
          (call $sigmoid (v128.load (i32.add (local.get $gates) (i32.mul (local.get $stride) (i32.const 3)))))
          (call $tanh (local.get $kept))))
      (local.set $gates (i32.add (local.get $gates) (i32.const 16)))
      (local.set $cell (i32.add (local.get $cell) (i32.const 16)))
      (local.set $hidden (i32.add (local.get $hidden) (i32.const 16)))
      (br_if $each (local.tee $units (i32.sub (local.get $units) (i32.const 4)))))))
