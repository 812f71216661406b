package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ShippingTest {
  @Test
  void smallOrdersPay() {
    assertEquals(490, Shipping.cost(4999));
  }

  @Test
  void freeFromFifty() {
    assertEquals(0, Shipping.cost(5000));
  }

  @Test
  void expressTakesADay() {
    assertEquals(1, Shipping.days(true));
  }

  @Test
  void standardTakesFourDays() {
    assertEquals(4, Shipping.days(false));
  }
}
