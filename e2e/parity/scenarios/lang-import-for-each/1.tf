# Imports over a map and over a list.
locals {
  ports = { web = 15, db = 16 }
}

import {
  for_each = local.ports
  to       = random_integer.named[each.key]
  id       = "${each.value},1,20"
}

resource "random_integer" "named" {
  for_each = local.ports
  min      = 1
  max      = 20
}

import {
  for_each = [3, 4]
  to       = random_integer.counted[each.key]
  id       = "${each.value},1,20"
}

resource "random_integer" "counted" {
  count = 3
  min   = 1
  max   = 20
}
