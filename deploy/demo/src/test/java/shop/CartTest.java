package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void startsEmpty() {
    assertEquals(0, new Cart().size());
  }

  @Test
  void countsItems() {
    assertEquals(2, new Cart().add(100).add(250).size());
  }

  @Test
  void addsUpPrices() {
    assertEquals(350, new Cart().add(100).add(250).subtotal());
  }

  @Test
  void chargesForShipping() {
    assertEquals(590, new Cart().add(100).total());
  }
}
