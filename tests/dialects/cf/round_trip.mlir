// RUN: opt

func.func @branches(%c: i1, %n: i8) {
  cf.assert %c, "must \"hold\"" {note}
  cf.br ^loop(%n, %c : i8, i1) {note}
^loop(%i: i8, %again: i1):
  cf.cond_br %again weights([3, 1]), ^loop(%i, %c : i8, i1), ^choose
^choose:
  cf.switch %n : i8, [
    default: ^loop(%n, %c : i8, i1),
    -1: ^only_default,
    200: ^exit(%i : i8)
  ] {note}
^only_default:
  cf.switch %n : i8, [
    default: ^exit(%n : i8)
  ]
^exit(%last: i8):
  return
}
