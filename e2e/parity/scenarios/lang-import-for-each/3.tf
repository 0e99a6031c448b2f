# A fault in a block without instances is still a fault.
# expect: plan-error
resource "random_integer" "counted" {
  count = 0
  min   = 1
}
